// In single precision.
#include "single.hpp"

namespace tumble::ik {

double nearestAllowed(const Bone& bone, double angle) {
  const float wrapped = float(wrapAngle(angle));
  const float lower = float(bone.lower), upper = float(bone.upper);
  if (wrapped >= lower && wrapped <= upper) return wrapped;
  return std::cos(wrapped - lower) > std::cos(wrapped - upper) ? lower : upper;
}

void turnBone(Bone& bone, double turn) {
  const float angle = float(bone.angle) + float(turn);
  bone.angle = bone.isFree() ? float(wrapAngle(angle))
                             : std::clamp(angle, float(bone.lower), float(bone.upper));
}

}  // namespace tumble::ik
