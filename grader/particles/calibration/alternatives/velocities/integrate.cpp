// Symplectic Euler on a velocity that is worked out afresh in each step.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

void integrate(Particle& particle, const Vec3& gravity, double dt) {
  Vec3 velocity = Vec3::Zero();
  if (!particle.pinned) {
    velocity = particle.velocity(dt) + dt * (gravity + particle.inverseMass() * particle.force);
  }
  particle.previous = particle.position;
  particle.position += dt * velocity;
  particle.force.setZero();
}

}  // namespace tumble::particles
