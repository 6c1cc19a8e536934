// In single precision.
#include "single.hpp"

namespace tumble::particles {

Proximity nearTerrain(const Vec3& point, const Terrain& terrain) {
  const Vec3f inCells = (single(point) - single(terrain.corner)) / single(terrain.spacing);
  const std::size_t i = std::min(static_cast<std::size_t>(inCells.x()), terrain.columns - 2);
  const std::size_t j = std::min(static_cast<std::size_t>(inCells.z()), terrain.rows - 2);
  const bool xFirst = inCells.x() - static_cast<float>(i) >= inCells.z() - static_cast<float>(j);
  const Vec3f first = single(terrain.vertex(i, j));
  const Vec3f third = single(xFirst ? terrain.vertex(i + 1, j) : terrain.vertex(i, j + 1));
  Vec3f normal = (single(terrain.vertex(i + 1, j + 1)) - first).cross(third - first).normalized();
  if (normal.y() < 0) normal = -normal;
  return {(single(point) - first).dot(normal), wide(normal)};
}

}  // namespace tumble::particles
