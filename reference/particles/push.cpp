// contacts.push (handout section 4.4): out of an obstacle, with friction.
#include <algorithm>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

// The push d along the normal is the normal force times Δt² / m. By Coulomb's law, friction can
// then take at most μ d off the distance that the particle has slid in this step.
void pushOut(Particle& particle, const Proximity& surface, double friction) {
  const double depth = particle.radius - surface.distance;
  if (depth <= 0 || particle.pinned) return;
  particle.position += depth * surface.normal;

  const Vec3 stride = particle.position - particle.previous;
  const Vec3 slip = stride - stride.dot(surface.normal) * surface.normal;
  particle.position -= std::min(friction * depth, slip.norm()) * slip.normalized();
}

}  // namespace tumble::particles
