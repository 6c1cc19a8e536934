// In single precision.
#include "single.hpp"

namespace tumble::particles {

void satisfyRope(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  if ((single(b.position) - single(a.position)).norm() > single(link.length))
    satisfyStick(a, b, link);
}

void satisfyBumper(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  if ((single(b.position) - single(a.position)).norm() < single(link.length))
    satisfyStick(a, b, link);
}

}  // namespace tumble::particles
