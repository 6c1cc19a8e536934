// links.stick (handout section 2.1): two particles at a set distance.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// With n the direction from a to b, the error e = |b − a| − L, and w = 1 / m:
//
//   Δa = s e n wa / (wa + wb)        Δb = −s e n wb / (wa + wb)
//
// Sharing by inverse mass leaves the centre of mass where it was, and a pinned end too.
void satisfyStick(Particle& a, Particle& b, const Link& link) {
  const Vec3 offset = b.position - a.position;
  const double distance = offset.norm();
  const double mobility = a.inverseMass() + b.inverseMass();
  if (distance == 0 || mobility == 0) return;

  const Vec3 correction = link.firmness * (distance - link.length) * offset / distance;
  a.position += a.inverseMass() / mobility * correction;
  b.position -= b.inverseMass() / mobility * correction;
}

}  // namespace tumble::particles
