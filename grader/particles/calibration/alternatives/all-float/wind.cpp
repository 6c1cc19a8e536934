// In single precision.
#include "single.hpp"

namespace tumble::particles {

void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt) {
  const Vec3f span =
      (single(b.position) - single(a.position)).cross(single(c.position) - single(a.position));
  const Vec3f normal = span.normalized();
  const Vec3f mean = (velocityOf(a, dt) + velocityOf(b, dt) + velocityOf(c, dt)) / 3;
  const float speed = (single(air.wind) - mean).dot(normal);
  const Vec3f share = single(air.pressure) * span.norm() / 6 * speed * std::abs(speed) * normal;
  for (Particle* corner : {&a, &b, &c}) {
    roundOff(*corner);
    corner->force = wide(single(corner->force) + share);
  }
}

}  // namespace tumble::particles
