// In single precision.
#include "single.hpp"

namespace tumble::particles {

Proximity nearTerrain(const Vec3& point, const Terrain& terrain) {
  const Vec3f inCells =
      (point.cast<float>() - terrain.corner.cast<float>()) / float(terrain.spacing);
  const std::size_t i = std::min(static_cast<std::size_t>(inCells.x()), terrain.columns - 2);
  const std::size_t j = std::min(static_cast<std::size_t>(inCells.z()), terrain.rows - 2);
  const bool xFirst = inCells.x() - static_cast<float>(i) >= inCells.z() - static_cast<float>(j);
  const Vec3f first = terrain.vertex(i, j).cast<float>();
  const Vec3f third = (xFirst ? terrain.vertex(i + 1, j) : terrain.vertex(i, j + 1)).cast<float>();
  Vec3f normal =
      (terrain.vertex(i + 1, j + 1).cast<float>() - first).cross(third - first).normalized();
  if (normal.y() < 0) normal = -normal;
  return {(point.cast<float>() - first).dot(normal), normal.cast<double>()};
}

}  // namespace tumble::particles
