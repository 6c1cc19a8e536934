// links.slack (handout section 2.2): sticks that act one way only.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

void satisfyRope(Particle& a, Particle& b, const Link& link) {
  const bool taut = (b.position - a.position).norm() > link.length;
  if (taut) satisfyStick(a, b, link);
}

void satisfyBumper(Particle& a, Particle& b, const Link& link) {
  const bool pressed = (b.position - a.position).norm() < link.length;
  if (pressed) satisfyStick(a, b, link);
}

}  // namespace tumble::particles
