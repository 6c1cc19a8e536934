// In single precision.
#include "single.hpp"

namespace tumble::particles {

Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3f x = point.cast<float>();
  const std::array<Vec3f, 3> corners{a.cast<float>(), b.cast<float>(), c.cast<float>()};
  const Vec3f normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
  bool inside = true;
  Vec3f best = corners[0];
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3f& from = corners[i];
    const Vec3f edge = corners[(i + 1) % 3] - from;
    inside = inside && edge.cross(x - from).dot(normal) >= 0;
    const Vec3f foot =
        from + std::clamp((x - from).dot(edge) / edge.squaredNorm(), 0.0F, 1.0F) * edge;
    if ((foot - x).norm() < (best - x).norm()) best = foot;
  }
  if (inside) best = x - (x - corners[0]).dot(normal) * normal;
  return best.cast<double>();
}

}  // namespace tumble::particles
