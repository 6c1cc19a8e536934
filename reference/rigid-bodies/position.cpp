// base.position (handout section 1.6): the second half of a symplectic Euler step.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

//   ẋ = v        q̇ = ½ (0, ω) q
//
// ω is in world space, so it multiplies q from the left. The step leaves the unit sphere along a
// tangent, and normalising brings it back.
void positionUpdate(RigidBody& body, double dt) {
  body.position += dt * body.velocity;

  const Vec3& w = body.angularVelocity;
  const Quat spin(0, w.x(), w.y(), w.z());
  body.rotation.coeffs() += 0.5 * dt * (spin * body.rotation).coeffs();
  body.rotation.normalize();
}

}  // namespace tumble::rigid
