// Task base.impulse, handout section 1.4.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Change the body's velocity and angular velocity, at once, by an impulse (N s, world space) that
// acts at `worldPoint`. Leave a fixed body as it is; see `body.inverseMass()`.
void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  notAttempted("base.impulse");
}

}  // namespace tumble::rigid
