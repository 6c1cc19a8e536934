// What runs in place of a hook that a solution does not define.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

void keepDistance(Ball&, Ball&, const Joint&) {
  notAttempted("links.distance");
}
Gap gapToFloor(const Ball&, double) {
  notAttempted("contacts.gap");
}
Gap gapBetween(const Ball&, const Ball&) {
  notAttempted("contacts.gap");
}
void separate(Ball&, Ball&, const Gap&) {
  notAttempted("contacts.separate");
}
void bounce(Ball&, Ball&, const Vec3&) {
  notAttempted("contacts.bounce");
}
void limitAngle(Ball&, Ball&, const Joint&) {
  notAttempted("joints.limit");
}
Quat shortestTurn(const Vec3&, const Vec3&) {
  notAttempted("joints.orient");
}
Quat childRotation(const Ball&, const Ball&, const Joint&) {
  notAttempted("joints.orient");
}
void blast(Ball&, const Bomb&) {
  notAttempted("effects.bomb");
}
Vec3 bendOfLimb(const Ball&, const Ball&, const Limb&) {
  notAttempted("effects.limb");
}

}  // namespace tumble::ragdoll
