// contacts.gap (handout section 2.1): how far apart two surfaces are.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

Gap gapToFloor(const Ball& ball, double floorHeight) {
  return {ball.position.y() - ball.radius - floorHeight, Vec3::UnitY()};
}

// Two balls with one centre may part in any direction.
Gap gapBetween(const Ball& a, const Ball& b) {
  const Vec3 offset = a.position - b.position;
  const double distance = offset.norm();
  const double width = distance - a.radius - b.radius;
  if (distance == 0) return {width, Vec3::UnitY()};
  return {width, offset / distance};
}

}  // namespace tumble::ragdoll
