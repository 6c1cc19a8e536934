// In single precision.
#include "single.hpp"

namespace tumble::particles {

void pushOut(Particle& particle, const Proximity& surface, double friction) {
  roundOff(particle);
  const float depth = float(particle.radius) - float(surface.distance);
  if (depth <= 0 || particle.pinned) return;
  const Vec3f normal = surface.normal.cast<float>();
  const Vec3f out = particle.position.cast<float>() + depth * normal;
  const Vec3f stride = out - particle.previous.cast<float>();
  const Vec3f slip = stride - stride.dot(normal) * normal;
  const float grip = std::min(float(friction) * depth, slip.norm());
  particle.position = (out - grip * slip.normalized()).cast<double>();
}

}  // namespace tumble::particles
