// Bounce and friction, after Guendelman et al. (2.2, 2.3, 3.4).
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

namespace {

constexpr double slowestBounce = 1;  // m/s

// Turns an impulse at a point into the change of that point's velocity.
Mat3 pointMobility(const RigidBody& body, const Vec3& point) {
  const Mat3 arm = crossMatrix(point - body.position);
  return body.inverseMass() * Mat3::Identity() - arm * worldInverseInertia(body) * arm;
}

Vec3 acrossNormal(const Vec3& vector, const Vec3& normal) {
  return vector - vector.dot(normal) * normal;
}

// The impulse on a: the one that sticks if it is in the cone, and otherwise one that slides.
Vec3 coulombImpulse(const Mat3& mobility, const Vec3& u, const Vec3& n, double bounce, double mu) {
  const double change = -(1 + bounce) * u.dot(n);
  const Vec3 slip = acrossNormal(u, n);
  Vec3 sticking = mobility.inverse() * (change * n - slip);
  const Vec3 sideways = acrossNormal(sticking, n);
  if (sideways.norm() <= mu * sticking.dot(n)) return sticking;

  // With no slip yet, friction opposes the slip that is about to start.
  const Vec3 t = slip.norm() > 1e-9 ? Vec3(slip.normalized()) : Vec3(-sideways.normalized());
  const Vec3 direction = n - mu * t;
  const double response = n.dot(mobility * direction);
  const double frictionless = n.dot(mobility * n);
  // Strong friction on a long arm can leave no sliding solution.
  if (response < 0.01 * frictionless) return change / frictionless * n;
  return change / response * direction;
}

}  // namespace

void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  if (a.fixed && b.fixed) return;
  const Vec3 u = mechanics::relativeVelocity(a, b, contact.point);
  const double closing = -u.dot(contact.normal);
  if (closing <= 0) return;

  const double bounce = closing < slowestBounce ? 0.0 : std::min(a.restitution, b.restitution);
  const Mat3 mobility = pointMobility(a, contact.point) + pointMobility(b, contact.point);
  const Vec3 impulse =
      coulombImpulse(mobility, u, contact.normal, bounce, std::max(a.friction, b.friction));
  applyImpulse(a, impulse, contact.point);
  applyImpulse(b, -impulse, contact.point);
}

}  // namespace tumble::rigid
