// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it may change.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

using Vec2f = Eigen::Vector2f;

inline void roundOff(Chain& chain) {
  chain.root = chain.root.cast<float>().cast<double>();
  chain.heading = float(chain.heading);
  for (Bone& bone : chain.bones) {
    bone = {float(bone.length), float(bone.angle), float(bone.lower), float(bone.upper)};
  }
}

inline float missOf(const Chain& chain, const Vec2& target) {
  return (jointPositions(chain).back().cast<float>() - target.cast<float>()).norm();
}

/// The least turn of a joint that points the tip at the target.
inline float turnToAim(const Chain& chain, std::size_t index, const Vec2& target) {
  const std::vector<Vec2> joints = jointPositions(chain);
  const Vec2f u = joints.back().cast<float>() - joints[index].cast<float>();
  const Vec2f v = target.cast<float>() - joints[index].cast<float>();
  return float(wrapAngle(std::atan2(v.y(), v.x()) - std::atan2(u.y(), u.x())));
}

}  // namespace tumble::ik
