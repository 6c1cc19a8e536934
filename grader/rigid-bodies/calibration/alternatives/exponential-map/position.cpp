// Turns by the exact angle, and keeps the quaternion whose real part is negative.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void positionUpdate(RigidBody& body, double dt) {
  body.position += body.velocity * dt;
  const double rate = body.angularVelocity.norm();
  if (rate > 0) {
    const Vec3 axis = body.angularVelocity / rate;
    body.rotation = Quat(Eigen::AngleAxisd(rate * dt, axis)) * body.rotation;
  }
  if (body.rotation.w() > 0) body.rotation.coeffs() *= -1;
}

}  // namespace tumble::rigid
