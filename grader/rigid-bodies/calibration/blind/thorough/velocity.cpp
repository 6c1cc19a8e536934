// The velocity update (1.5). I keep L, so there is no gyroscopic term.
#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  body.velocity += dt * (gravity + body.force / body.mass);
  mechanics::setAngularMomentum(body, mechanics::angularMomentum(body) + dt * body.torque);
  body.force.setZero();
  body.torque.setZero();
}

}  // namespace tumble::rigid
