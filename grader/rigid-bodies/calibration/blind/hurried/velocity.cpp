#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Euler, gyro term at the old spin.
void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  Vec3 w = body.angularVelocity;
  Vec3 L = worldInertia(body) * w;
  body.velocity += dt * (gravity + body.force / body.mass);
  body.angularVelocity += dt * (worldInverseInertia(body) * (body.torque - w.cross(L)));
  body.force.setZero();
  body.torque.setZero();
}

}  // namespace tumble::rigid
