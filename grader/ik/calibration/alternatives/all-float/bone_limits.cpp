// In single precision.
#include "single.hpp"

namespace tumble::ik {

double nearestAllowed(const Bone& bone, double angle) {
  const float wrapped = single(wrapAngle(angle));
  const float lower = single(bone.lower), upper = single(bone.upper);
  if (wrapped >= lower && wrapped <= upper) return wrapped;
  return std::cos(wrapped - lower) > std::cos(wrapped - upper) ? lower : upper;
}

void turnBone(Bone& bone, double turn) {
  const float angle = single(bone.angle) + single(turn);
  bone.angle = bone.isFree() ? single(wrapAngle(angle))
                             : std::clamp(angle, single(bone.lower), single(bone.upper));
}

}  // namespace tumble::ik
