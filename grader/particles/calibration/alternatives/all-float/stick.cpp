// In single precision.
#include "single.hpp"

namespace tumble::particles {

void satisfyStick(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  const Vec3f offset = b.position.cast<float>() - a.position.cast<float>();
  const float distance = offset.norm();
  const float wa = float(a.inverseMass()), wb = float(b.inverseMass());
  const float error = distance - float(link.length);
  if (distance == 0 || wa + wb == 0) return;
  const Vec3f correction = float(link.firmness) * error / (distance * (wa + wb)) * offset;
  a.position = (a.position.cast<float>() + wa * correction).cast<double>();
  b.position = (b.position.cast<float>() - wb * correction).cast<double>();
}

}  // namespace tumble::particles
