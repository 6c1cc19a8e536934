// Takes the gyroscopic term implicitly, by one step of Newton's method in body space.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  body.velocity += (gravity + body.inverseMass() * body.force) * dt;

  const Vec3 spin = body.rotation.conjugate() * body.angularVelocity;
  const Vec3 momentum = body.inertia * spin;
  const Vec3 residual = dt * spin.cross(momentum);
  const Mat3 slope = body.inertia + dt * (crossMatrix(spin) * body.inertia - crossMatrix(momentum));
  const Vec3 solved = spin - slope.inverse() * residual;
  body.angularVelocity = body.rotation * solved + worldInverseInertia(body) * body.torque * dt;

  body.force.setZero();
  body.torque.setZero();
}

}  // namespace tumble::rigid
