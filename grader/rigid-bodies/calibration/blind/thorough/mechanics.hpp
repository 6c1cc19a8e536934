// Helpers that several of my files share.
#pragma once

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid::mechanics {

// L, and the spin and rotation that went with it when it was stored.
struct StoredMomentum {
  Vec3 momentum = Vec3::Zero();
  Vec3 spin = Vec3::Zero();
  Quat rotation = Quat::Identity();
};

// The stored L, or Iω if there is none or the body has been changed since.
inline Vec3 angularMomentum(const RigidBody& body) {
  const auto* stored = body.stash.find<StoredMomentum>();
  if (stored && stored->spin == body.angularVelocity &&
      stored->rotation.coeffs() == body.rotation.coeffs()) {
    return stored->momentum;
  }
  return worldInertia(body) * body.angularVelocity;
}

// Stores L and brings ω up to date. Not for fixed bodies.
inline void setAngularMomentum(RigidBody& body, const Vec3& momentum) {
  body.angularVelocity = worldInverseInertia(body) * momentum;
  body.stash.get<StoredMomentum>() = {momentum, body.angularVelocity, body.rotation};
}

// Turns the body by a rotation vector, keeping L.
inline void turn(RigidBody& body, const Vec3& by) {
  const Vec3 momentum = angularMomentum(body);
  const double angle = by.norm();
  if (angle > 0) body.rotation = Quat(Eigen::AngleAxisd(angle, by / angle)) * body.rotation;
  body.rotation.normalize();
  setAngularMomentum(body, momentum);
}

// The velocity of a relative to b at a point.
inline Vec3 relativeVelocity(const RigidBody& a, const RigidBody& b, const Vec3& point) {
  return pointVelocity(a, point) - pointVelocity(b, point);
}

// Resolves each closing contact in turn, until none is left or the sweeps run out.
inline void sweep(std::vector<RigidBody>& bodies, const std::vector<Contact>& contacts, int limit) {
  constexpr double restingSpeed = 1e-9;
  bool busy = true;
  for (int pass = 0; busy && pass < limit; ++pass) {
    busy = false;
    for (const Contact& contact : contacts) {
      RigidBody& a = bodies[contact.a];
      RigidBody& b = bodies[contact.b];
      if (relativeVelocity(a, b, contact.point).dot(contact.normal) >= -restingSpeed) continue;
      resolveContact(a, b, contact);
      busy = true;
    }
  }
}

}  // namespace tumble::rigid::mechanics
