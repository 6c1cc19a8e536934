// verlet.integrate (handout section 1.1): one step of Verlet's method.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// The second difference of the position is the acceleration times Δt²:
//
//   x′ = x + (x − x⁻) + (g + f / m) Δt²
//
// No velocity is stored, so whatever moves a particle later in the step changes its velocity too.
void integrate(Particle& particle, const Vec3& gravity, double dt) {
  const Vec3 stride = particle.position - particle.previous;
  const Vec3 acceleration = gravity + particle.force / particle.mass;
  particle.previous = particle.position;
  if (!particle.pinned) particle.position += stride + acceleration * dt * dt;
  particle.force = Vec3::Zero();
}

}  // namespace tumble::particles
