// Turning a body without changing its angular momentum.
//
// With L the angular momentum along the principal axes and I₁ ≤ I₂ ≤ I₃ the moments, the energy of
// a spin is
//
//   |L|²/2I₂  +  (1/I₁ − 1/I₂) L₁²/2  +  (1/I₃ − 1/I₂) L₃²/2
//
// Each term alone would turn the body steadily about one axis, which can be followed exactly. The
// first commutes with the others, and those two take turns (Strang splitting). L in world space is
// kept to rounding, and the energy wavers but does not drift. With two equal moments it is exact.
#pragma once

#include <algorithm>
#include <array>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

constexpr double largestSplitTurn = 0.01;  // rad; the energy wavers by about its square
constexpr double mostSplits = 200;

inline bool isIsotropic(const RigidBody& body) {
  return body.inertia == body.inertia(0, 0) * Mat3::Identity();
}

/// The axes in which an inertia matrix is diagonal. Only a hull's differ from its body axes.
struct PrincipalAxes {
  Vec3 moments;
  Quat bodyFromPrincipal;
};
PrincipalAxes principalAxesOf(const Mat3& inertia);

/// The turn about the direction of `angles`, by its length in radians.
inline Quat exponential(const Vec3& angles) {
  const double angle = angles.norm();
  return angle > 0 ? Quat(Eigen::AngleAxisd(angle, angles / angle)) : Quat::Identity();
}

/// The body's rotation after spinning freely for `dt`.
inline Quat rotationAfter(const RigidBody& body, double dt) {
  if (isIsotropic(body)) return exponential(dt * body.angularVelocity) * body.rotation;

  const PrincipalAxes principal = principalAxesOf(body.inertia);
  const Vec3& moments = principal.moments;
  const Quat start = body.rotation * principal.bodyFromPrincipal;
  std::array<int, 3> axes{0, 1, 2};
  std::sort(axes.begin(), axes.end(), [&](int i, int j) { return moments[i] < moments[j]; });
  const Vec3 excess = moments.cwiseInverse().array() - 1 / moments[axes[1]];
  Vec3 momentum = moments.cwiseProduct(start.conjugate() * body.angularVelocity);

  Quat rotation = start * exponential(dt / moments[axes[1]] * momentum);
  const auto turnAbout = [&](int axis, double time) {
    const Quat turn = exponential(time * excess[axis] * momentum[axis] * Vec3::Unit(axis));
    rotation *= turn;
    momentum = turn.conjugate() * momentum;
  };
  const double wanted = std::ceil(body.angularVelocity.norm() * dt / largestSplitTurn);
  const int splits = wanted > 1 ? static_cast<int>(std::min(wanted, mostSplits)) : 1;
  for (int split = 0; split < splits; ++split) {
    turnAbout(axes[2], dt / splits / 2);
    turnAbout(axes[0], dt / splits);
    turnAbout(axes[2], dt / splits / 2);
  }
  return rotation * principal.bodyFromPrincipal.conjugate();
}

/// Sets the rotation, and the ω that leaves the angular momentum as it was.
inline void turnTo(RigidBody& body, const Quat& rotation) {
  const Quat before = std::exchange(body.rotation, rotation.normalized());
  if (isIsotropic(body)) return;
  const Vec3 momentum = before * (body.inertia * (before.conjugate() * body.angularVelocity));
  body.angularVelocity =
      body.rotation * (body.inertia.inverse() * (body.rotation.conjugate() * momentum));
}

}  // namespace tumble::rigid
