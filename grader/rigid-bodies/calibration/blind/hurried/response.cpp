#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

namespace {

// One body's share of k(d).
double halfOfK(const RigidBody& body, const Vec3& p, const Vec3& d) {
  Vec3 c = (p - body.position).cross(d);
  return body.inverseMass() + c.dot(worldInverseInertia(body) * c);
}

}  // namespace

// Bounce first, then friction.
void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  if (a.fixed && b.fixed) return;
  Vec3 p = contact.point;
  Vec3 n = contact.normal;
  Vec3 u = pointVelocity(a, p) - pointVelocity(b, p);
  if (u.dot(n) >= 0) return;
  double e = std::min(a.restitution, b.restitution);
  double j = -(1 + e) * u.dot(n) / (halfOfK(a, p, n) + halfOfK(b, p, n));
  applyImpulse(a, j * n, p);
  applyImpulse(b, -j * n, p);

  u = pointVelocity(a, p) - pointVelocity(b, p);
  Vec3 slip = u - u.dot(n) * n;
  double speed = slip.norm();
  if (speed < 1e-12) return;
  Vec3 t = slip / speed;
  double mu = std::max(a.friction, b.friction);
  double f = std::min(speed / (halfOfK(a, p, t) + halfOfK(b, p, t)), mu * j);
  applyImpulse(a, -f * t, p);
  applyImpulse(b, f * t, p);
}

}  // namespace tumble::rigid
