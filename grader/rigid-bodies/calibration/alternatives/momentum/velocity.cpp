// With L as the state there is no gyroscopic term.
#include "momentum.hpp"

namespace tumble::rigid {

void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  Momenta& momenta = momentaOf(body);
  momenta.linear += dt * (body.mass * gravity + body.force);
  momenta.angular += dt * body.torque;
  deriveVelocities(body);
  body.force = body.torque = Vec3::Zero();
}

}  // namespace tumble::rigid
