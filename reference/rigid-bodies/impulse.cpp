// base.impulse (handout section 1.4): a sudden blow.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// An impulse j at the end of the arm r adds j to the momentum and r × j to the angular momentum:
//
//   Δv = j / m        Δω = I⁻¹ (r × j)
void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  const Vec3 arm = worldPoint - body.position;
  body.velocity += body.inverseMass() * impulse;
  body.angularVelocity += worldInverseInertia(body) * arm.cross(impulse);
}

}  // namespace tumble::rigid
