// The time step (1.7). Colliding between the two updates keeps resting bodies from sinking.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void step(World& world, double dt) {
  world.updateVelocities(dt);
  world.resolveCollisions(dt);
  world.propagateShocks(dt);
  world.enforceJoints(dt);
  world.updatePositions(dt);
  world.correctJoints(dt);
}

}  // namespace tumble::rigid
