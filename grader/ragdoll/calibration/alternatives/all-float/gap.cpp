// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

Gap gapToFloor(const Ball& ball, double floorHeight) {
  return {single(ball.position.y()) - single(ball.radius) - single(floorHeight), Vec3::UnitY()};
}

Gap gapBetween(const Ball& a, const Ball& b) {
  const Vec3f offset = single(a.position) - single(b.position);
  const float distance = offset.norm();
  const float width = distance - single(a.radius) - single(b.radius);
  if (distance == 0) return {width, Vec3::UnitZ()};
  return {width, wide(offset / distance)};
}

}  // namespace tumble::ragdoll
