// base.velocity (handout section 1.5): the first half of a symplectic Euler step.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Newton's and Euler's equations, in world space:
//
//   v̇ = g + f / m        ω̇ = I⁻¹ (τ − ω × Iω)
//
// The gyroscopic term −ω × Iω is there because I turns with the body. Taken at the old ω it feeds
// energy in, so we take it at an estimate of ω halfway through the step (explicit midpoint).
void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  body.velocity += dt * (gravity + body.force / body.mass);

  const Mat3 inertia = worldInertia(body);
  const Mat3 inverseInertia = worldInverseInertia(body);
  const auto acceleration = [&](const Vec3& spin) -> Vec3 {
    return inverseInertia * (body.torque - spin.cross(inertia * spin));
  };
  const Vec3 halfway = body.angularVelocity + dt / 2 * acceleration(body.angularVelocity);
  body.angularVelocity += dt * acceleration(halfway);

  body.force = Vec3::Zero();
  body.torque = Vec3::Zero();
}

}  // namespace tumble::rigid
