// A rigid body's part in a snapshot. `Motion::index` is its place in `Scene::bodies`.
#pragma once

#include "base/link/snapshot.hpp"
#include "base/rigid-bodies/contact.hpp"

namespace tumble::rigid {
inline namespace framework {

using tumble::Motion;
using tumble::Snapshot;

/// The body in that state.
inline RigidBody movedTo(RigidBody body, const Motion& motion) {
  body.position = motion.position;
  body.rotation = motion.rotation;
  body.velocity = motion.velocity;
  body.angularVelocity = motion.angularVelocity;
  return body;
}

}  // namespace framework
}  // namespace tumble::rigid
