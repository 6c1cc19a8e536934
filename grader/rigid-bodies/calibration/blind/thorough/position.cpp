// The position update (1.6). Turning keeps L and so changes ω: that is the wobble.
#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

void positionUpdate(RigidBody& body, double dt) {
  body.position += dt * body.velocity;
  mechanics::turn(body, dt * body.angularVelocity);
}

}  // namespace tumble::rigid
