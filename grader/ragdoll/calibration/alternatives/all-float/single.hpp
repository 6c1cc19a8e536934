// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it may change.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

using Vec3f = Eigen::Vector3f;

inline float single(double number) {
  return static_cast<float>(number);
}
inline Vec3f single(const Vec3& vector) {
  return vector.cast<float>();
}
inline Eigen::Quaternionf single(const Quat& q) {
  return q.cast<float>();
}
inline Vec3 wide(const Vec3f& vector) {
  return vector.cast<double>();
}

inline void roundOff(Ball& ball) {
  ball.position = wide(single(ball.position));
  ball.velocity = wide(single(ball.velocity));
  ball.rotation = single(ball.rotation).cast<double>();
}

/// Changes a's `member` less b's by `change`, in shares that go by inverse mass.
inline void share(Ball& a, Ball& b, Vec3 Ball::*member, const Vec3f& change) {
  roundOff(a);
  roundOff(b);
  const float wa = single(a.inverseMass()), wb = single(b.inverseMass());
  const float mobility = wa + wb;
  a.*member = wide(single(a.*member) + wa / mobility * change);
  b.*member = wide(single(b.*member) - wb / mobility * change);
}

/// The unit vector along the part of `vector` that is across `axis`, or any if it has none.
inline Vec3f sideOf(const Vec3f& vector, const Vec3f& axis) {
  const Vec3f across = vector - vector.dot(axis) * axis;
  return across.norm() > 1e-5F ? across.normalized() : axis.unitOrthogonal();
}

}  // namespace tumble::ragdoll
