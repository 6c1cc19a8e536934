// limits.track (handout section 3.3): following a target without a flip.
#include <algorithm>

#include "base/ik/hooks.hpp"

namespace tumble::ik {
namespace {

Chain goalFor(Chain pose, Bend bend, const Vec2& target) {
  pose.bend = bend;
  solveLimited(pose, target);
  return pose;
}

}  // namespace

// The best pose can jump as the target moves. So the arm keeps its bend until the other is clearly
// better, and gets to any new pose by turning, at a bounded rate.
void track(Chain& chain, const Vec2& target, double maxTurn) {
  const auto miss = [&](const Chain& pose) {
    return (jointPositions(pose).back() - target).norm();
  };
  const Chain same = goalFor(chain, chain.bend, target);
  const Chain other = goalFor(chain, opposite(chain.bend), target);
  const double margin = 0.01 * chain.reach();
  const Chain& goal = miss(other) < miss(same) - margin ? other : same;

  chain.bend = goal.bend;
  for (std::size_t i = 0; i < 2; ++i) {
    Bone& bone = chain.bones[i];
    const double gap = goal.bones[i].angle - bone.angle;
    const double turn = bone.isFree() ? wrapAngle(gap) : gap;
    turnBone(bone, std::clamp(turn, -maxTurn, maxTurn));
  }
}

}  // namespace tumble::ik
