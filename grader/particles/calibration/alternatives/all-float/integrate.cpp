// In single precision.
#include "single.hpp"

namespace tumble::particles {

void integrate(Particle& particle, const Vec3& gravity, double dt) {
  roundOff(particle);
  const float h = single(dt);
  const Vec3f x = single(particle.position);
  const Vec3f acceleration = single(gravity) + single(particle.force) / single(particle.mass);
  if (!particle.pinned)
    particle.position = wide(2 * x - single(particle.previous) + acceleration * h * h);
  particle.previous = wide(x);
  particle.force.setZero();
}

}  // namespace tumble::particles
