// In single precision.
#include "single.hpp"

namespace tumble::particles {

namespace {

void addPull(Particle& a, Particle& b, const Vec3f& pull) {
  roundOff(a);
  roundOff(b);
  a.force = wide(single(a.force) + pull);
  b.force = wide(single(b.force) - pull);
}

}  // namespace

void applySpring(Particle& a, Particle& b, const Link& link) {
  const Vec3f span = single(b.position) - single(a.position);
  addPull(a, b, single(link.stiffness) * (span.norm() - single(link.length)) * span.normalized());
}

void applyDamper(Particle& a, Particle& b, const Link& link, double dt) {
  const Vec3f along = (single(b.position) - single(a.position)).normalized();
  const float rate = (velocityOf(b, dt) - velocityOf(a, dt)).dot(along);
  addPull(a, b, single(link.damping) * rate * along);
}

}  // namespace tumble::particles
