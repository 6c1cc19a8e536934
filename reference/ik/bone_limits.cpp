// limits.bone (handout section 3.1): the limits of one joint.
#include <algorithm>
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Angles lie on a circle, so the nearer limit is the one that is the shorter turn away.
double nearestAllowed(const Bone& bone, double angle) {
  const double wrapped = wrapAngle(angle);
  if (wrapped >= bone.lower && wrapped <= bone.upper) return wrapped;
  const double toLower = std::abs(wrapAngle(bone.lower - wrapped));
  const double toUpper = std::abs(wrapAngle(bone.upper - wrapped));
  return toLower < toUpper ? bone.lower : bone.upper;
}

// A bone that is turning cannot jump over the forbidden arc.
void turnBone(Bone& bone, double turn) {
  const double angle = bone.angle + turn;
  bone.angle = bone.isFree() ? wrapAngle(angle) : std::clamp(angle, bone.lower, bone.upper);
}

}  // namespace tumble::ik
