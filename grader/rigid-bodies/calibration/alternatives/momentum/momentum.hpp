// Keeps p and L as the state, and derives v and ω from them.
#pragma once

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

struct Momenta {
  Vec3 linear;
  Vec3 angular;
};

inline Momenta& momentaOf(RigidBody& body) {
  if (body.stash.find<Momenta>() == nullptr) {
    body.stash.get<Momenta>() = {body.mass * body.velocity,
                                 worldInertia(body) * body.angularVelocity};
  }
  return body.stash.get<Momenta>();
}

inline void deriveVelocities(RigidBody& body) {
  body.velocity = momentaOf(body).linear / body.mass;
  body.angularVelocity = worldInverseInertia(body) * momentaOf(body).angular;
}

}  // namespace tumble::rigid
