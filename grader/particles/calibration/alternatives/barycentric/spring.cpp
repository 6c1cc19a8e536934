// The damper's rate is the change of the link's length over the last step.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

void applySpring(Particle& a, Particle& b, const Link& link) {
  const Vec3 span = a.position - b.position;
  const Vec3 force = link.stiffness * (1 - link.length / (span.norm() + 1e-12)) * span;
  b.force += force;
  a.force -= force;
}

void applyDamper(Particle& a, Particle& b, const Link& link, double dt) {
  Link asSpring = link;
  asSpring.length = (a.previous - b.previous).norm();
  asSpring.stiffness = link.damping / dt;
  applySpring(a, b, asSpring);
}

}  // namespace tumble::particles
