// In single precision.
#include "single.hpp"

namespace tumble::ik {

void track(Chain& chain, const Vec2& target, double maxTurn) {
  roundOff(chain);
  Chain goal = chain;
  Chain other = chain;
  other.bend = opposite(chain.bend);
  solveLimited(goal, target);
  solveLimited(other, target);
  if (missOf(other, target) < missOf(goal, target) - 0.01F * float(chain.reach())) goal = other;
  chain.bend = goal.bend;
  for (std::size_t i = 0; i < 2; ++i) {
    Bone& bone = chain.bones[i];
    float gap = float(goal.bones[i].angle) - float(bone.angle);
    if (bone.isFree()) gap = float(wrapAngle(gap));
    turnBone(bone, std::clamp(gap, -float(maxTurn), float(maxTurn)));
  }
}

}  // namespace tumble::ik
