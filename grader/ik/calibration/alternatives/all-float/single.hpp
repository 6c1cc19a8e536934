// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it may change.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

using Vec2f = Eigen::Vector2f;

inline float single(double number) {
  return static_cast<float>(number);
}
inline Vec2f single(const Vec2& vector) {
  return vector.cast<float>();
}

inline void roundOff(Chain& chain) {
  chain.root = single(chain.root).cast<double>();
  chain.heading = single(chain.heading);
  for (Bone& bone : chain.bones) {
    bone = {single(bone.length), single(bone.angle), single(bone.lower), single(bone.upper)};
  }
}

inline float missOf(const Chain& chain, const Vec2& target) {
  return (single(jointPositions(chain).back()) - single(target)).norm();
}

/// The least turn of a joint that points the tip at the target.
inline float turnToAim(const Chain& chain, std::size_t index, const Vec2& target) {
  const std::vector<Vec2> joints = jointPositions(chain);
  const Vec2f u = single(joints.back()) - single(joints[index]);
  const Vec2f v = single(target) - single(joints[index]);
  return single(wrapAngle(std::atan2(v.y(), v.x()) - std::atan2(u.y(), u.x())));
}

}  // namespace tumble::ik
