// In single precision.
#include "single.hpp"

namespace tumble::particles {

void satisfyStick(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  const Vec3f offset = single(b.position) - single(a.position);
  const float distance = offset.norm();
  const float wa = single(a.inverseMass()), wb = single(b.inverseMass());
  const float error = distance - single(link.length);
  if (distance == 0 || wa + wb == 0) return;
  const Vec3f correction = single(link.firmness) * error / (distance * (wa + wb)) * offset;
  a.position = wide(single(a.position) + wa * correction);
  b.position = wide(single(b.position) - wb * correction);
}

}  // namespace tumble::particles
