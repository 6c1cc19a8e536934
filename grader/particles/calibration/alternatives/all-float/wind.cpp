// In single precision.
#include "single.hpp"

namespace tumble::particles {

void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt) {
  const Vec3f span = (b.position.cast<float>() - a.position.cast<float>())
                         .cross(c.position.cast<float>() - a.position.cast<float>());
  const Vec3f normal = span.normalized();
  const Vec3f mean = (velocityOf(a, dt) + velocityOf(b, dt) + velocityOf(c, dt)) / 3;
  const float speed = (air.wind.cast<float>() - mean).dot(normal);
  const Vec3f share = float(air.pressure) * span.norm() / 6 * speed * std::abs(speed) * normal;
  for (Particle* corner : {&a, &b, &c}) {
    roundOff(*corner);
    corner->force = (corner->force.cast<float>() + share).cast<double>();
  }
}

}  // namespace tumble::particles
