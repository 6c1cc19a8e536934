// wind.triangle (handout section 3.1): the air presses on a triangle of cloth.
#include <cmath>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

// With u the air's velocity as the triangle feels it, A its area and n its unit normal:
//
//   F = κ A (u · n) |u · n| n
//
// Reversing n leaves F as it is, so the order of the corners does not matter.
void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt) {
  const Vec3 span = (b.position - a.position).cross(c.position - a.position);
  const double area = span.norm() / 2;
  const Vec3 normal = span.normalized();

  const Vec3 felt = air.wind - (a.velocity(dt) + b.velocity(dt) + c.velocity(dt)) / 3;
  const double exposure = felt.dot(normal);
  const Vec3 force = air.pressure * area * exposure * std::abs(exposure) * normal;
  for (Particle* corner : {&a, &b, &c}) corner->force += force / 3;
}

}  // namespace tumble::particles
