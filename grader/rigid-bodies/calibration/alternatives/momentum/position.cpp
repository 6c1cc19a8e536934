// L stays as it is while the body turns, so ω changes.
#include "momentum.hpp"

namespace tumble::rigid {

void positionUpdate(RigidBody& body, double dt) {
  body.position += dt * momentaOf(body).linear / body.mass;
  const Vec3 half = dt / 2 * body.angularVelocity;
  body.rotation = (Quat(1, half.x(), half.y(), half.z()) * body.rotation).normalized();
  deriveVelocities(body);
}

}  // namespace tumble::rigid
