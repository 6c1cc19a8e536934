// Task wind.triangle, handout section 3.1.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Add a third of the air's force on the triangle abc to the `force` of each corner.
void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt) {
  notAttempted("wind.triangle");
}

}  // namespace tumble::particles
