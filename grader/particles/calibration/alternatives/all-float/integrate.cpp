// In single precision.
#include "single.hpp"

namespace tumble::particles {

void integrate(Particle& particle, const Vec3& gravity, double dt) {
  roundOff(particle);
  const float h = float(dt);
  const Vec3f x = particle.position.cast<float>();
  const Vec3f acceleration =
      gravity.cast<float>() + particle.force.cast<float>() / float(particle.mass);
  if (!particle.pinned)
    particle.position =
        (2 * x - particle.previous.cast<float>() + acceleration * h * h).cast<double>();
  particle.previous = x.cast<double>();
  particle.force.setZero();
}

}  // namespace tumble::particles
