// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it may change.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

using Vec3f = Eigen::Vector3f;

inline void roundOff(Ball& ball) {
  ball.position = ball.position.cast<float>().cast<double>();
  ball.velocity = ball.velocity.cast<float>().cast<double>();
  ball.rotation = ball.rotation.cast<float>().cast<double>();
}

/// Changes a's `member` less b's by `change`, in shares that go by inverse mass.
inline void share(Ball& a, Ball& b, Vec3 Ball::*member, const Vec3f& change) {
  roundOff(a);
  roundOff(b);
  const float wa = float(a.inverseMass()), wb = float(b.inverseMass());
  const float mobility = wa + wb;
  a.*member = ((a.*member).cast<float>() + wa / mobility * change).cast<double>();
  b.*member = ((b.*member).cast<float>() - wb / mobility * change).cast<double>();
}

/// The unit vector along the part of `vector` that is across `axis`, or any if it has none.
inline Vec3f sideOf(const Vec3f& vector, const Vec3f& axis) {
  const Vec3f across = vector - vector.dot(axis) * axis;
  return across.norm() > 1e-5F ? across.normalized() : axis.unitOrthogonal();
}

}  // namespace tumble::ragdoll
