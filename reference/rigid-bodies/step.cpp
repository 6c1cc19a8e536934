// base.step (handout section 1.7): the order of a time step.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// The assignment's own order serves every extension here.
void step(World& world, double dt) {
  world.defaultStep(dt);
}

}  // namespace tumble::rigid
