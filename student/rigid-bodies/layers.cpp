// Task stacking.layers, handout section 5.1.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Sort the bodies that are not fixed into layers, lowest first, so that each comes in a later layer
// than every body that holds it up. A contact's normal (world space) points from b towards a, so b
// holds a up when it points against `world.gravity`; the handout says how nearly. Bodies may lean
// on each other in a ring. Sorting by height instead costs 2 points.
Layers contactLayers(const World& world, const std::vector<Contact>& contacts) {
  notAttempted("stacking.layers");
}

}  // namespace tumble::rigid
