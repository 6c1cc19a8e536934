// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it may change.
#include <algorithm>
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {
namespace {

using Vec2f = Eigen::Vector2f;

void roundOff(Chain& chain) {
  chain.root = chain.root.cast<float>().cast<double>();
  chain.heading = float(chain.heading);
  for (Bone& bone : chain.bones) {
    bone = {float(bone.length), float(bone.angle), float(bone.lower), float(bone.upper)};
  }
}

float missOf(const Chain& chain, const Vec2& target) {
  return (jointPositions(chain).back().cast<float>() - target.cast<float>()).norm();
}

/// The least turn of a joint that points the tip at the target.
float turnToAim(const Chain& chain, std::size_t index, const Vec2& target) {
  const std::vector<Vec2> joints = jointPositions(chain);
  const Vec2f u = joints.back().cast<float>() - joints[index].cast<float>();
  const Vec2f v = target.cast<float>() - joints[index].cast<float>();
  return float(wrapAngle(std::atan2(v.y(), v.x()) - std::atan2(u.y(), u.x())));
}

}  // namespace

double wrapAngle(double angle) {
  const float half = float(pi);
  float rest = std::fmod(float(angle) + half, 2 * half);
  if (rest < 0) rest += 2 * half;
  return rest - half;
}

std::vector<Vec2> jointPositions(const Chain& chain) {
  Vec2f point = chain.root.cast<float>();
  float heading = float(chain.heading);
  std::vector<Vec2> joints{point.cast<double>()};
  for (const Bone& bone : chain.bones) {
    heading = float(wrapAngle(heading + float(bone.angle)));
    point += float(bone.length) * Vec2f(std::cos(heading), std::sin(heading));
    joints.emplace_back(point.cast<double>());
  }
  return joints;
}

void attach(const Chain& arm, Chain& hand) {
  float heading = float(arm.heading);
  for (const Bone& bone : arm.bones) heading += float(bone.angle);
  hand.root = jointPositions(arm).back();
  hand.heading = wrapAngle(heading);
  roundOff(hand);
}

void solveTwoLink(Chain& chain, const Vec2& target) {
  roundOff(chain);
  const float a = float(chain.bones[0].length), b = float(chain.bones[1].length);
  const Vec2f offset = target.cast<float>() - chain.root.cast<float>();
  const float cosine = (a * a + b * b - offset.squaredNorm()) / (2 * a * b);
  const float elbow =
      float(signOf(chain.bend)) * (float(pi) - std::acos(std::clamp(cosine, -1.0F, 1.0F)));
  const float lead = std::atan2(b * std::sin(elbow), a + b * std::cos(elbow));
  chain.bones[0].angle =
      wrapAngle(std::atan2(offset.y(), offset.x()) - lead - float(chain.heading));
  chain.bones[1].angle = elbow;
}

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

void aimJoint(Chain& chain, std::size_t index, const Vec2& target, double damping) {
  roundOff(chain);
  turnBone(chain.bones[index], float(damping) * turnToAim(chain, index, target));
}

std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent) {
  std::size_t sweeps = 0;
  for (; sweeps < descent.maxSweeps && missOf(chain, target) > float(descent.tolerance); ++sweeps) {
    for (std::size_t i = chain.bones.size(); i-- > 0;) aimJoint(chain, i, target, descent.damping);
  }
  return sweeps;
}

}  // namespace tumble::ik
