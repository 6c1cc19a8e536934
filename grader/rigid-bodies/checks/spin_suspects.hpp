// The ways in which a change of angular momentum is wrongly turned into a change of spin.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// Adds to `change`, which compares a change of ω, the wrong ways to get it from `angularImpulse`.
inline Comparison& suspectInertia(Comparison& change, const RigidBody& body,
                                  const Vec3& angularImpulse) {
  const Mat3 turn = turnOf(body);
  const Mat3 inverse = body.inverseInertia();
  const auto through = [&](const Mat3& matrix) -> Vec3 { return matrix * angularImpulse; };
  const Vec3 right = through(tensorOf(body).inverse());
  return change.suspect("body-tensor", through(inverse))
      .suspect("tensor-transposed", through(turn.transpose() * inverse * turn))
      .suspect("no-inertia", angularImpulse)
      .suspect("no-inertia", angularImpulse / body.mass)
      .suspect("not-inverted", through(tensorOf(body)))
      .suspect("mass-twice", right / body.mass)
      .suspectIfNan("uninitialised");
}

}  // namespace tumble::rigid
