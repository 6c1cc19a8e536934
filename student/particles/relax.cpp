// Task links.relax, handout section 2.4.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Make `world.sweeps` sweeps. Each satisfies every stick, rope and bumper in `world.links` once,
// and then calls `world.keepOut()`.
void relax(World& world) {
  notAttempted("links.relax");
}

}  // namespace tumble::particles
