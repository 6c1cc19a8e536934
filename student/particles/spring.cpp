// Task links.spring, handout section 2.3.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Add the force of a spring, with `link.stiffness` (N/m) and the rest length `link.length`, to the
// `force` of both ends.
void applySpring(Particle& a, Particle& b, const Link& link) {
  notAttempted("links.spring");
}

// Add the force of a damper, with `link.damping` (N s/m), to the `force` of both ends.
void applyDamper(Particle& a, Particle& b, const Link& link, double dt) {
  notAttempted("links.spring");
}

}  // namespace tumble::particles
