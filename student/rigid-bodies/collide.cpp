// Task spheres.collide, handout section 2.4.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Resolve this step's collisions. `world.findContacts()` runs your contact tests, and a contact's
// bodies are `world.bodies[contact.a]` and `world.bodies[contact.b]`. Sweep over the contacts until
// none is closing, or up to a limit of at least 10 sweeps. You may not need `dt` (s).
void collide(World& world, double dt) {
  notAttempted("spheres.collide");
}

}  // namespace tumble::rigid
