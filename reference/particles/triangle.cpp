// contacts.mesh (handout section 4.3): a triangle's nearest point.
#include <algorithm>

#include "base/particles/hooks.hpp"

namespace tumble::particles {
namespace {

Vec3 closestOnSegment(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 edge = to - from;
  const double share = (point - from).dot(edge) / edge.squaredNorm();
  return from + std::clamp(share, 0.0, 1.0) * edge;
}

}  // namespace

// If the point is on the inner side of all three edges, the answer is its foot in the triangle's
// plane. Otherwise it is on the border.
Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 normal = (b - a).cross(c - a).normalized();
  const auto inside = [&](const Vec3& from, const Vec3& to) {
    return (to - from).cross(point - from).dot(normal) >= 0;
  };
  if (inside(a, b) && inside(b, c) && inside(c, a)) return point - (point - a).dot(normal) * normal;

  Vec3 best = closestOnSegment(point, a, b);
  for (const Vec3& other : {closestOnSegment(point, b, c), closestOnSegment(point, c, a)}) {
    if ((other - point).norm() < (best - point).norm()) best = other;
  }
  return best;
}

}  // namespace tumble::particles
