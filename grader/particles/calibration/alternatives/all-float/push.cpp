// In single precision.
#include "single.hpp"

namespace tumble::particles {

void pushOut(Particle& particle, const Proximity& surface, double friction) {
  roundOff(particle);
  const float depth = single(particle.radius) - single(surface.distance);
  if (depth <= 0 || particle.pinned) return;
  const Vec3f normal = single(surface.normal);
  const Vec3f out = single(particle.position) + depth * normal;
  const Vec3f stride = out - single(particle.previous);
  const Vec3f slip = stride - stride.dot(normal) * normal;
  const float grip = std::min(single(friction) * depth, slip.norm());
  particle.position = wide(out - grip * slip.normalized());
}

}  // namespace tumble::particles
