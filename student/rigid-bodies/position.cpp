// Task base.position, handout section 1.6.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Advance the position and the rotation by `dt` seconds, at the velocity and angular velocity that
// the body has now (world space). Leave the rotation of unit length. The framework never calls this
// for a fixed body.
void positionUpdate(RigidBody& body, double dt) {
  notAttempted("base.position");
}

}  // namespace tumble::rigid
