// What runs in place of a hook that a solution does not define.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

double wrapAngle(double) {
  notAttempted("forward.wrap");
}
std::vector<Vec2> jointPositions(const Chain&) {
  notAttempted("forward.joints");
}
void attach(const Chain&, Chain&) {
  notAttempted("forward.attach");
}
void solveTwoLink(Chain&, const Vec2&) {
  notAttempted("analytic.solve");
}
double nearestAllowed(const Bone&, double) {
  notAttempted("limits.bone");
}
void turnBone(Bone&, double) {
  notAttempted("limits.bone");
}
void solveLimited(Chain&, const Vec2&) {
  notAttempted("limits.solve");
}
void track(Chain&, const Vec2&, double) {
  notAttempted("limits.track");
}
void aimJoint(Chain&, std::size_t, const Vec2&, double) {
  notAttempted("ccd.joint");
}
std::size_t solveCcd(Chain&, const Vec2&, const Descent&) {
  notAttempted("ccd.solve");
}

}  // namespace tumble::ik
