#include "constraint.hpp"

#include <algorithm>

#include "spin.hpp"

namespace tumble::rigid {
namespace {

// One fast body must not loosen the tolerances of all that is at rest.
constexpr double fastestPace = 0.1;  // m/s

// An impulse λ at the end of the arm r changes that point's velocity by (1/m − [r]× I⁻¹ [r]×) λ.
[[gnu::always_inline]] inline void addMobility(Mat3& mobility, const Mover& body, const Vec3& arm) {
  if (body.isotropic) {
    const Vec3 scaled = body.inverseInertia(0, 0) * arm;
    mobility.noalias() -= scaled * arm.transpose();
    mobility.diagonal().array() += body.inverseMass + scaled.dot(arm);
  } else {
    mobility -= crossMatrix(arm) * body.inverseInertia * crossMatrix(arm);
    mobility.diagonal().array() += body.inverseMass;
  }
}

}  // namespace

void Movers::weigh(const std::vector<RigidBody>& bodies) {
  all.resize(bodies.size());
  for (BodyId id = 0; id < bodies.size(); ++id) {
    const RigidBody& body = bodies[id];
    Mover& mover = all[id];
    mover.inverseMass = body.inverseMass();
    mover.isotropic = body.fixed || isIsotropic(body);
    mover.inverseInertia = mover.isotropic
                               ? Mat3((body.fixed ? 0 : 1 / body.inertia(0, 0)) * Mat3::Identity())
                               : worldInverseInertia(body);
  }
}

void Movers::readVelocities(const std::vector<RigidBody>& bodies) {
  double fastest = 0;
  for (BodyId id = 0; id < bodies.size(); ++id) {
    const RigidBody& body = bodies[id];
    all[id].velocity = body.velocity;
    all[id].spin = body.angularVelocity;
    const double rim = body.angularVelocity.squaredNorm() * body.shape.halfSizes().squaredNorm();
    fastest = std::max(fastest, body.velocity.squaredNorm() + rim);
  }
  pace = std::min(std::sqrt(fastest), fastestPace);
}

void Movers::writeVelocities(std::vector<RigidBody>& bodies) const {
  for (BodyId id = 0; id < bodies.size(); ++id) {
    bodies[id].velocity = all[id].velocity;
    bodies[id].angularVelocity = all[id].spin;
  }
}

Constraint Movers::connect(const RigidBody& a, const RigidBody& b, const Vec3& point,
                           const Vec3& normal) const {
  Constraint c;
  c.a = static_cast<std::uint32_t>(a.id);
  c.b = static_cast<std::uint32_t>(b.id);
  c.armA = point - a.position;
  c.armB = point - b.position;
  c.normal = normal;
  c.impulse = c.target = Vec3::Zero();
  c.softness = 0;
  c.friction = std::max(a.friction, b.friction);

  Mat3 mobility = Mat3::Zero();
  addMobility(mobility, all[a.id], c.armA);
  addMobility(mobility, all[b.id], c.armB);
  c.response = mobility * normal;
  const double along = c.response.dot(normal);
  c.normalMass = 1 / along;
  // The larger eigenvalue across the normal, from the sum of the two and the sum of their squares.
  const double sum = mobility.trace() - along;
  const double squares = mobility.squaredNorm() - 2 * c.response.squaredNorm() + along * along;
  c.slipMass = 2 / (sum + std::sqrt(std::abs(2 * squares - sum * sum)));
  return c;
}

}  // namespace tumble::rigid
