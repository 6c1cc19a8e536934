// Friction as Guendelman et al. have it: try sticking, and slide if that leaves the cone.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

Mat3 responseMatrix(const RigidBody& body, const Vec3& point) {
  const Mat3 arm = crossMatrix(point - body.position);
  return body.inverseMass() * Mat3::Identity() - arm * worldInverseInertia(body) * arm;
}

}  // namespace

void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  const Vec3& n = contact.normal;
  const Vec3 u = pointVelocity(a, contact.point) - pointVelocity(b, contact.point);
  const double un = u.dot(n);
  if (un >= 0) return;
  const double e = std::min(a.restitution, b.restitution);
  const double mu = std::max(a.friction, b.friction);
  const Mat3 k = responseMatrix(a, contact.point) + responseMatrix(b, contact.point);

  Vec3 j = k.inverse() * (-e * un * n - u);
  const Vec3 sideways = j - j.dot(n) * n;
  if (sideways.norm() > mu * j.dot(n)) {
    const Vec3 slip = u - un * n;
    const Vec3 direction = n - mu * slip.normalized();
    j = -(1 + e) * un / n.dot(k * direction) * direction;
  }
  applyImpulse(a, j, contact.point);
  applyImpulse(b, -j, contact.point);
}

}  // namespace tumble::rigid
