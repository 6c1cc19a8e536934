// levels.triangle (handout section 6.1): the nearest point of a triangle.
#include <algorithm>

#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {
namespace {

Vec3 nearestOnEdge(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 edge = to - from;
  return from + std::clamp((point - from).dot(edge) / edge.squaredNorm(), 0.0, 1.0) * edge;
}

}  // namespace

// The answer is the point's foot on the plane, if that is on the inner side of all three edges.
// Otherwise it is on the rim, and we try each edge.
Vec3 nearestOnTriangle(const Vec3& point, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3 normal = (b - a).cross(c - a).normalized();
  const auto isWithin = [&](const Vec3& from, const Vec3& to) {
    return (to - from).cross(point - from).dot(normal) >= 0;
  };
  if (isWithin(a, b) && isWithin(b, c) && isWithin(c, a))
    return point - normal.dot(point - a) * normal;

  Vec3 nearest = nearestOnEdge(point, a, b);
  for (const Vec3& other : {nearestOnEdge(point, b, c), nearestOnEdge(point, c, a)}) {
    if ((other - point).norm() < (nearest - point).norm()) nearest = other;
  }
  return nearest;
}

}  // namespace tumble::rigid
