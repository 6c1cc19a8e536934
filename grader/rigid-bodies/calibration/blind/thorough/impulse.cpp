// Impulses (1.4).
#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  if (body.fixed) return;
  const Vec3 arm = worldPoint - body.position;
  body.velocity += impulse / body.mass;
  mechanics::setAngularMomentum(body, mechanics::angularMomentum(body) + arm.cross(impulse));
}

}  // namespace tumble::rigid
