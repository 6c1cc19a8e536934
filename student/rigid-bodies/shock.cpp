// Task stacking.shock, handout section 5.2.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Runs between the two updates. Take the layers from the bottom up. For each, sweep over its
// contacts with itself and with what is below, applying impulses with no restitution. Treat the
// bodies below as immovable: their mass does not count and their velocities do not change. You may
// not need `dt` (s).
void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double dt) {
  notAttempted("stacking.shock");
}

}  // namespace tumble::rigid
