// spheres.bounce, spheres.friction (handout sections 2.2 and 2.3): the impulse at one contact.
//
//   n   the normal, from b to a          u   the velocity of a relative to b at the contact
//   ε   the pair's restitution           μ   the pair's friction
//
// After Witkin and Baraff, "Physically Based Modeling", the chapter on colliding contact.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

Vec3 relativeVelocity(const RigidBody& a, const RigidBody& b, const Vec3& point) {
  return pointVelocity(a, point) - pointVelocity(b, point);
}

// How much a unit impulse along d, at the end of the arm r, speeds that point up along d:
//
//   1/m + (r × d) · I⁻¹ (r × d)
double mobility(const RigidBody& body, const Vec3& point, const Vec3& direction) {
  const Vec3 lever = (point - body.position).cross(direction);
  return body.inverseMass() + lever.dot(worldInverseInertia(body) * lever);
}

// The impulse along d that changes u by 1 m/s along d.
double effectiveMass(const RigidBody& a, const RigidBody& b, const Vec3& point, const Vec3& d) {
  return 1 / (mobility(a, point, d) + mobility(b, point, d));
}

// Newton's third law.
void pushApart(RigidBody& a, RigidBody& b, const Vec3& impulse, const Vec3& point) {
  applyImpulse(a, impulse, point);
  applyImpulse(b, -impulse, point);
}

// Coulomb's law: friction stops the slip if it can, but is never more than μ times the push.
void rub(RigidBody& a, RigidBody& b, const Contact& contact, double push) {
  const Vec3 u = relativeVelocity(a, b, contact.point);
  const Vec3 slip = u - u.dot(contact.normal) * contact.normal;
  const double speed = slip.norm();
  if (speed < 1e-12) return;

  const Vec3 tangent = slip / speed;
  const double friction = std::max(a.friction, b.friction);
  const double toStop = speed * effectiveMass(a, b, contact.point, tangent);
  const double drag = std::min(toStop, friction * push);
  pushApart(a, b, -drag * tangent, contact.point);
}

}  // namespace

// The normal impulse turns u·n into −ε u·n, a change of −(1 + ε) u·n.
void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  const double approach = -relativeVelocity(a, b, contact.point).dot(contact.normal);
  if (approach <= 0) return;

  const double restitution = std::min(a.restitution, b.restitution);
  const double mass = effectiveMass(a, b, contact.point, contact.normal);
  const double push = (1 + restitution) * approach * mass;
  pushApart(a, b, push * contact.normal, contact.point);
  rub(a, b, contact, push);
}

}  // namespace tumble::rigid
