// Solves for the two weights of the foot, in single precision and with a guard.
#include <algorithm>

#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

Vec3 nearestOnTriangle(const Vec3& point, const Triangle& triangle) {
  const Eigen::Vector3f u = (triangle.b - triangle.a).cast<float>(),
                        v = (triangle.c - triangle.a).cast<float>();
  const Eigen::Vector3f p = (point - triangle.a).cast<float>();
  const float area = u.dot(u) * v.dot(v) - u.dot(v) * u.dot(v) + 1e-6F;
  const float s = (v.dot(v) * p.dot(u) - u.dot(v) * p.dot(v)) / area;
  const float t = (u.dot(u) * p.dot(v) - u.dot(v) * p.dot(u)) / area;
  const auto clamped = [&](const Eigen::Vector3f& from,
                           const Eigen::Vector3f& edge) -> Eigen::Vector3f {
    return from + std::clamp((p - from).dot(edge) / (edge.dot(edge) + 1e-6F), 0.0F, 1.0F) * edge;
  };
  Eigen::Vector3f best = s * u + t * v;
  if (s < 0 || t < 0 || s + t > 1) {
    best = clamped(u, v - u);
    for (const Eigen::Vector3f& other : {clamped(0 * u, u), clamped(0 * u, v)}) {
      if ((other - p).norm() < (best - p).norm()) best = other;
    }
  }
  return triangle.a + best.cast<double>();
}

}  // namespace tumble::rigid
