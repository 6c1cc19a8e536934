// Task base.step, handout section 1.7.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Advance the whole world by `dt` seconds. This one works as it is. Change it if you want the
// phases in another order, or several short steps for each long one: see
// base/rigid-bodies/world.hpp.
void step(World& world, double dt) {
  world.defaultStep(dt);
}

}  // namespace tumble::rigid
