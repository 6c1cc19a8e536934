// contacts.terrain (handout section 4.2): the distance from a height field.
#include <algorithm>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

// The triangle under the point is part of a plane through its cell's first corner. With slopes
// ∂y/∂x and ∂y/∂z, that plane's upward normal is along (−∂y/∂x, 1, −∂y/∂z).
Proximity nearTerrain(const Vec3& point, const Terrain& terrain) {
  const Vec3 inCells = (point - terrain.corner) / terrain.spacing;
  // A point on the far border belongs to the last cell.
  const std::size_t i = std::min(static_cast<std::size_t>(inCells.x()), terrain.columns - 2);
  const std::size_t j = std::min(static_cast<std::size_t>(inCells.z()), terrain.rows - 2);
  const double u = inCells.x() - static_cast<double>(i);
  const double v = inCells.z() - static_cast<double>(j);

  const Vec3 first = terrain.vertex(i, j);
  const double last = terrain.vertex(i + 1, j + 1).y();
  const bool xFirst = u >= v;
  const double middle = (xFirst ? terrain.vertex(i + 1, j) : terrain.vertex(i, j + 1)).y();
  const double riseX = xFirst ? middle - first.y() : last - middle;
  const double riseZ = xFirst ? last - middle : middle - first.y();

  const Vec3 normal = Vec3(-riseX, terrain.spacing, -riseZ).normalized();
  return {(point - first).dot(normal), normal};
}

}  // namespace tumble::particles
