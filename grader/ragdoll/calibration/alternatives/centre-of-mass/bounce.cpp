// Works in the frame of the pair's centre of mass: tries sticking, and slides if that fails.
#include <algorithm>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

void bounce(Ball& a, Ball& b, const Vec3& normal) {
  const double weight = a.driven ? 1 : b.driven ? 0 : a.mass / (a.mass + b.mass);
  const Vec3 frame = weight * a.velocity + (1 - weight) * b.velocity;
  const Vec3 u = a.velocity - b.velocity;
  const double un = u.dot(normal);
  if (un > -1e-12) return;
  const double e = std::min(a.restitution, b.restitution);
  const double budget = -std::max(a.friction, b.friction) * (1 + e) * un;
  const Vec3 ut = u - un * normal;
  Vec3 after = -e * un * normal;
  if (ut.norm() > budget) after += (1 - budget / ut.norm()) * ut;
  a.velocity = frame + (1 - weight) * after;
  b.velocity = frame - weight * after;
}

}  // namespace tumble::ragdoll
