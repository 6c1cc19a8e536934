// The parts of a body's state that a hook must leave alone. It may still round them.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

inline Comparison samePlace(const RigidBody& before, const RigidBody& after) {
  return near("position, which should not change", after.position, before.position,
              roundingOf(before.position.norm()));
}

inline Comparison sameRotation(const RigidBody& before, const RigidBody& after) {
  return near("turn, of which there should be none", anglesBetween(before.rotation, after.rotation),
              Vec3::Zero(), negligible);
}

inline Comparison sameInertia(const RigidBody& before, const RigidBody& after) {
  // Turning a matrix keeps its trace.
  const double growth = after.inertia.trace() / before.inertia.trace() - 1;
  return closely("body.inertia, which should not change", after.inertia, before.inertia)
      .suspectIf("inertia-rotated", std::abs(growth) < typedConstant);
}

}  // namespace tumble::rigid
