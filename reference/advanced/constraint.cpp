#include "constraint.hpp"

#include <algorithm>

#include "spin.hpp"

namespace tumble::rigid {
namespace {

// One fast body must not loosen the tolerances of all that is at rest.
constexpr double fastestPace = 0.1;  // m/s

// An impulse λ at the end of the arm r changes that point's velocity by (1/m − [r]× I⁻¹ [r]×) λ.
[[gnu::always_inline]] inline void addMobility(Mat3& mobility, const Movers& movers, BodyId id,
                                               const Vec3& arm) {
  const Mover& body = movers.all[id];
  if (body.isIsotropic()) {
    const Vec3 scaled = body.inverseMoment * arm;
    mobility.noalias() -= scaled * arm.transpose();
    mobility.diagonal().array() += body.inverseMass + scaled.dot(arm);
  } else {
    mobility -= crossMatrix(arm) * movers.inverseInertias[id] * crossMatrix(arm);
    mobility.diagonal().array() += body.inverseMass;
  }
}

}  // namespace

void Movers::weigh(const std::vector<RigidBody>& bodies) {
  all.resize(bodies.size());
  inverseInertias.resize(bodies.size());
  for (BodyId id = 0; id < bodies.size(); ++id) {
    const RigidBody& body = bodies[id];
    Mover& mover = all[id];
    mover.inverseMass = body.inverseMass();
    mover.inverseMoment = body.fixed ? 0 : isIsotropic(body) ? 1 / body.inertia(0, 0) : -1;
    inverseInertias[id] = mover.isIsotropic() ? Mat3(mover.inverseMoment * Mat3::Identity())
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

Constraint Movers::connect(BodyId a, BodyId b, const Vec3& armA, const Vec3& armB,
                           const Vec3& normal, double friction) const {
  Constraint c;
  c.a = static_cast<std::uint32_t>(a);
  c.b = static_cast<std::uint32_t>(b);
  c.armA = armA;
  c.armB = armB;
  c.normal = normal;
  c.impulse = c.target = Vec3::Zero();
  c.softness = 0;
  c.friction = friction;

  Mat3 mobility = Mat3::Zero();
  addMobility(mobility, *this, a, armA);
  addMobility(mobility, *this, b, armB);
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
