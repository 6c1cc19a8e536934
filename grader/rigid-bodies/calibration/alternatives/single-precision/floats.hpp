// A model-written solution in which every hook computes in float, and rounds what it stores.
#pragma once

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

using Vec3f = Eigen::Vector3f;
using Mat3f = Eigen::Matrix3f;
using Quatf = Eigen::Quaternionf;

inline float narrow(double value) {
  return static_cast<float>(value);
}
inline Vec3f narrow(const Vec3& value) {
  return value.cast<float>();
}
inline Mat3f narrow(const Mat3& value) {
  return value.cast<float>();
}
inline Quatf narrow(const Quat& value) {
  return value.cast<float>();
}

inline Vec3 widen(const Vec3f& value) {
  return value.cast<double>();
}
inline Mat3 widenMatrix(const Mat3f& value) {
  return value.cast<double>();
}

inline Vec3f armTo(const RigidBody& body, const Vec3& point) {
  return narrow(point) - narrow(body.position);
}

inline void exchangeImpulse(RigidBody& a, RigidBody& b, const Vec3f& impulse, const Vec3& pointA,
                            const Vec3& pointB) {
  applyImpulse(a, widen(impulse), pointA);
  applyImpulse(b, widen(-impulse), pointB);
}

}  // namespace tumble::rigid
