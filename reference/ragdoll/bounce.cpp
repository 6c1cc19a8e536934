// contacts.bounce (handout section 2.3): Newton's law of impact, and Coulomb's of friction.
#include <algorithm>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// An impulse j on a, with −j on b, changes their relative velocity u by j (wa + wb). So it is
// simplest to decide on the change of u first:
//
//   along n:   −(1 + ε) u · n
//   across n:  against the slip, by μ times that, but no more than stops the slip
void bounce(Ball& a, Ball& b, const Vec3& normal) {
  const Vec3 relative = a.velocity - b.velocity;
  const double closing = -relative.dot(normal);
  if (closing <= 0) return;

  const double rebound = (1 + std::min(a.restitution, b.restitution)) * closing;
  const Vec3 slip = relative + closing * normal;
  const double grip = std::min(std::max(a.friction, b.friction) * rebound, slip.norm());
  const Vec3 change = rebound * normal - grip * slip.normalized();

  const Vec3 impulse = change / (a.inverseMass() + b.inverseMass());
  a.velocity += a.inverseMass() * impulse;
  b.velocity -= b.inverseMass() * impulse;
}

}  // namespace tumble::ragdoll
