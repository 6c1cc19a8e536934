// Scales the pair about its centre of mass, and parts ends that coincide along x.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

void satisfyStick(Particle& a, Particle& b, const Link& link) {
  if (a.pinned && b.pinned) return;
  const double share = a.pinned ? 0 : b.pinned ? 1 : b.mass / (a.mass + b.mass);
  const Vec3 span = b.position - a.position;
  const Vec3 pivot = a.position + share * span;
  const Vec3 axis = span.norm() < 1e-12 ? Vec3(1, 0, 0) : span.normalized();
  const double wanted = std::lerp(span.norm(), link.length, link.firmness);
  a.position = pivot - share * wanted * axis;
  b.position = pivot + (1 - share) * wanted * axis;
}

}  // namespace tumble::particles
