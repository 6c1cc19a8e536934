// In single precision.
#include "single.hpp"

namespace tumble::particles {

void satisfyRope(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  if ((b.position.cast<float>() - a.position.cast<float>()).norm() > float(link.length))
    satisfyStick(a, b, link);
}

void satisfyBumper(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  if ((b.position.cast<float>() - a.position.cast<float>()).norm() < float(link.length))
    satisfyStick(a, b, link);
}

}  // namespace tumble::particles
