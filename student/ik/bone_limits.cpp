// Task limits.bone, handout section 3.1.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Of the angles from `bone.lower` to `bone.upper`, the one whose direction is nearest to that of
// `angle`, which may be any number.
double nearestAllowed(const Bone& bone, double angle) {
  notAttempted("limits.bone");
}

// Add `turn` to the bone's angle. A free bone's angle wraps round; any other stops at the limit
// that it meets.
void turnBone(Bone& bone, double turn) {
  notAttempted("limits.bone");
}

}  // namespace tumble::ik
