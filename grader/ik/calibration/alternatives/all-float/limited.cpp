// In single precision.
#include "single.hpp"

namespace tumble::ik {

void solveLimited(Chain& chain, const Vec2& target) {
  roundOff(chain);
  Chain half = chain;
  (chain.bend == Bend::Anticlockwise ? half.bones[1].lower : half.bones[1].upper) = 0;
  Chain best = half;
  solveTwoLink(best, target);
  for (Bone& bone : best.bones) bone.angle = nearestAllowed(bone, bone.angle);
  for (std::size_t side = 0; side < 4; ++side) {
    Chain pose = half;
    Bone& held = pose.bones[side / 2];
    held.angle = side % 2 == 0 ? held.lower : held.upper;
    Bone& other = pose.bones[1 - side / 2];
    other.angle = nearestAllowed(other, float(other.angle) + turnToAim(pose, 1 - side / 2, target));
    if (missOf(pose, target) < missOf(best, target)) best = pose;
  }
  for (std::size_t i = 0; i < 2; ++i) chain.bones[i].angle = best.bones[i].angle;
}

}  // namespace tumble::ik
