#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Add dq and renormalise.
void positionUpdate(RigidBody& body, double dt) {
  body.position += dt * body.velocity;
  Vec3 w = body.angularVelocity;
  Quat dq = Quat(0, w.x(), w.y(), w.z()) * body.rotation;
  body.rotation.coeffs() += 0.5 * dt * dq.coeffs();
  body.rotation.normalize();
}

}  // namespace tumble::rigid
