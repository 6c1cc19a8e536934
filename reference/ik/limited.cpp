// limits.solve (handout section 3.2): the best pose of two bones within their limits.
#include "base/ik/hooks.hpp"

namespace tumble::ik {
namespace {

// The pose with joint `held` at `angle`, and the other turned as near to the target as it may be.
Chain withOneHeld(Chain pose, std::size_t held, double angle, const Vec2& target) {
  pose.bones[held].angle = angle;
  const std::vector<Vec2> joints = jointPositions(pose);
  const Vec2& pivot = joints[1 - held];
  Bone& other = pose.bones[1 - held];
  const double turn = angleOf(target - pivot) - angleOf(joints[2] - pivot);
  other.angle = nearestAllowed(other, other.angle + turn);
  return pose;
}

}  // namespace

// The allowed pairs of angles form a rectangle. Inside it the tip can move in every direction, so
// the best pose either is the unlimited solution or lies on one of the four sides.
void solveLimited(Chain& chain, const Vec2& target) {
  Chain half = chain;
  (chain.bend == Bend::Anticlockwise ? half.bones[1].lower : half.bones[1].upper) = 0;

  Chain best = half;
  solveTwoLink(best, target);
  for (Bone& bone : best.bones) bone.angle = nearestAllowed(bone, bone.angle);

  const auto miss = [&](const Chain& pose) {
    return (jointPositions(pose).back() - target).norm();
  };
  for (std::size_t held = 0; held < 2; ++held) {
    for (const double limit : {half.bones[held].lower, half.bones[held].upper}) {
      const Chain pose = withOneHeld(half, held, limit, target);
      if (miss(pose) < miss(best)) best = pose;
    }
  }
  chain.bones[0].angle = best.bones[0].angle;
  chain.bones[1].angle = best.bones[1].angle;
}

}  // namespace tumble::ik
