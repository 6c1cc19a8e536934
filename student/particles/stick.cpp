// Task links.stick, handout section 2.1.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Move the two particles along the line between them, so that the share `link.firmness` of the
// difference between their distance and `link.length` is gone. Either or both may be pinned.
void satisfyStick(Particle& a, Particle& b, const Link& link) {
  notAttempted("links.stick");
}

}  // namespace tumble::particles
