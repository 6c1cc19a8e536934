// Tries every triangle, and takes the one that the point is deepest inside, seen from above.
#include <algorithm>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

Proximity nearTerrain(const Vec3& point, const Terrain& terrain) {
  Proximity found;
  double deepest = -1e300;
  const auto consider = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto side = [&](const Vec3& p, const Vec3& q) { return (q - p).cross(point - p).y(); };
    const double depth = std::min({side(a, b), side(b, c), side(c, a)});
    if (depth <= deepest) return;
    deepest = depth;
    found = nearPlane(point, {b, (b - a).cross(c - a).normalized()});
  };
  for (std::size_t j = 1; j < terrain.rows; ++j) {
    for (std::size_t i = 1; i < terrain.columns; ++i) {
      consider(terrain.vertex(i - 1, j - 1), terrain.vertex(i, j), terrain.vertex(i, j - 1));
      consider(terrain.vertex(i - 1, j - 1), terrain.vertex(i - 1, j), terrain.vertex(i, j));
    }
  }
  return found;
}

}  // namespace tumble::particles
