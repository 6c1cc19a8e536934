// An impulse adds to the two momenta.
#include "momentum.hpp"

namespace tumble::rigid {

void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  if (body.fixed) return;
  Momenta& momenta = momentaOf(body);
  momenta.linear += impulse;
  momenta.angular += (worldPoint - body.position).cross(impulse);
  deriveVelocities(body);
}

}  // namespace tumble::rigid
