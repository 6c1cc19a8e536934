// In single precision.
#include "single.hpp"

namespace tumble::particles {

namespace {

void addPull(Particle& a, Particle& b, const Vec3f& pull) {
  roundOff(a);
  roundOff(b);
  a.force = (a.force.cast<float>() + pull).cast<double>();
  b.force = (b.force.cast<float>() - pull).cast<double>();
}

}  // namespace

void applySpring(Particle& a, Particle& b, const Link& link) {
  const Vec3f span = b.position.cast<float>() - a.position.cast<float>();
  addPull(a, b, float(link.stiffness) * (span.norm() - float(link.length)) * span.normalized());
}

void applyDamper(Particle& a, Particle& b, const Link& link, double dt) {
  const Vec3f along = (b.position.cast<float>() - a.position.cast<float>()).normalized();
  const float rate = (velocityOf(b, dt) - velocityOf(a, dt)).dot(along);
  addPull(a, b, float(link.damping) * rate * along);
}

}  // namespace tumble::particles
