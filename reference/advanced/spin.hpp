// Turning a body without changing its angular momentum.
#pragma once

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

inline bool isIsotropic(const RigidBody& body) {
  return body.inertia(0, 0) == body.inertia(1, 1) && body.inertia(1, 1) == body.inertia(2, 2);
}

/// The turn about the direction of `angles`, by its length in radians.
Quat exponential(const Vec3& angles);

/// The body's rotation after spinning freely for `dt`.
Quat rotationAfter(const RigidBody& body, double dt);

/// Sets the rotation, and the ω that leaves the angular momentum as it was.
void turnTo(RigidBody& body, const Quat& rotation);

}  // namespace tumble::rigid
