// Task links.slack, handout section 2.2.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// A rope may be shorter than `link.length`, but not longer.
void satisfyRope(Particle& a, Particle& b, const Link& link) {
  notAttempted("links.slack");
}

// A bumper may be longer than `link.length`, but not shorter.
void satisfyBumper(Particle& a, Particle& b, const Link& link) {
  notAttempted("links.slack");
}

}  // namespace tumble::particles
