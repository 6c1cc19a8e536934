// Task base.velocity, handout section 1.5.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Advance the velocity and the angular velocity by `dt` seconds, under `gravity` (m/s²),
// `body.force` (N), `body.torque` (N m) and the gyroscopic term. All are in world space. Then set
// the force and the torque to zero. The framework never calls this for a fixed body.
void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  notAttempted("base.velocity");
}

}  // namespace tumble::rigid
