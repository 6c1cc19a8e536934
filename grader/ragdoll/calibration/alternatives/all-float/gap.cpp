// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

Gap gapToFloor(const Ball& ball, double floorHeight) {
  return {float(ball.position.y()) - float(ball.radius) - float(floorHeight), Vec3::UnitY()};
}

Gap gapBetween(const Ball& a, const Ball& b) {
  const Vec3f offset = a.position.cast<float>() - b.position.cast<float>();
  const float distance = offset.norm();
  const float width = distance - float(a.radius) - float(b.radius);
  if (distance == 0) return {width, Vec3::UnitZ()};
  return {width, (offset / distance).cast<double>()};
}

}  // namespace tumble::ragdoll
