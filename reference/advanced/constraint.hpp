// Contacts and joints in one form: an impulse λ that holds the relative velocity u of a point.
// Everything here is in world space.
#pragma once

#include <cstdint>

#include "spin.hpp"

namespace tumble::rigid {

/// With e = u − target, a joint asks for e + softness · λ = 0. A contact asks, along its normal and
/// across it, for
///
///   λₙ ≥ 0 and eₙ ≥ 0, with at least one of them zero
///   |λₜ| ≤ μ λₙ, and λₜ at that limit against the slip unless eₜ = 0
struct Constraint {
  std::uint32_t a, b;
  Vec3 armA, armB;
  Vec3 normal;                  ///< from b towards a
  Vec3 impulse = Vec3::Zero();  ///< on a, and its opposite on b
  Vec3 target = Vec3::Zero();
  double friction = 0;  ///< μ; infinite for a joint
  double softness = 0;  ///< joints only

  Vec3 response = Vec3::Zero();  ///< what a unit push along the normal adds to u
  double normalMass = 0;         ///< the push that changes uₙ by one
  double slipMass = 0;           ///< the same across, in the lightest direction

  bool isJoint() const { return friction == INFINITY; }
};

using Constraints = std::vector<Constraint*>;

constexpr std::size_t cacheLine = 64;  // bytes
// One fast body must not loosen the tolerances of all that is at rest.
constexpr double fastestPace = 0.1;  // m/s

/// A body as the solvers see it: one cache line, so that a crowd of them stays in the cache.
struct alignas(cacheLine) Mover {
  Vec3 velocity, spin;
  double inverseMass;
  double inverseMoment;  ///< if it is the same about every axis, which saves work; otherwise −1

  bool isIsotropic() const { return inverseMoment >= 0; }
};

struct Movers {
  std::vector<Mover> all;             ///< by id
  std::vector<Mat3> inverseInertias;  ///< likewise
  double pace = 0;                    ///< in m/s: the scale of the solvers' tolerances

  /// Notes how the bodies are turned. Constraints are good until they move.
  void weigh(const std::vector<RigidBody>& bodies) {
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

  void readVelocities(const std::vector<RigidBody>& bodies) {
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

  void writeVelocities(std::vector<RigidBody>& bodies) const {
    for (BodyId id = 0; id < bodies.size(); ++id) {
      bodies[id].velocity = all[id].velocity;
      bodies[id].angularVelocity = all[id].spin;
    }
  }

  /// A contact at `point`. The two bodies share the point, so its impulses keep both momentum and
  /// angular momentum.
  Constraint connect(const RigidBody& a, const RigidBody& b, const Vec3& point,
                     const Vec3& normal) const {
    Constraint c{static_cast<std::uint32_t>(a.id), static_cast<std::uint32_t>(b.id),
                 point - a.position, point - b.position, normal};
    c.friction = std::max(a.friction, b.friction);
    findMasses(c);
    return c;
  }

  /// Fills in the response and the two masses.
  void findMasses(Constraint& c) const {
    const Vec3& normal = c.normal;
    Mat3 mobility = Mat3::Zero();
    addMobility(mobility, c.a, c.armA);
    addMobility(mobility, c.b, c.armB);
    c.response = mobility * normal;
    const double along = c.response.dot(normal);
    c.normalMass = 1 / along;
    // The larger eigenvalue across the normal, from the sum of the two and of their squares.
    const double sum = mobility.trace() - along;
    const double squares = mobility.squaredNorm() - 2 * c.response.squaredNorm() + along * along;
    c.slipMass = 2 / (sum + std::sqrt(std::abs(2 * squares - sum * sum)));
  }

  [[gnu::always_inline]] Vec3 velocityAt(const Constraint& c) const {
    const Mover& a = all[c.a];
    const Mover& b = all[c.b];
    return a.velocity + a.spin.cross(c.armA) - b.velocity - b.spin.cross(c.armB);
  }

  double closingSpeed(const Constraint& c) const { return -c.normal.dot(velocityAt(c)); }

  /// Makes this the constraint's impulse, and gives its bodies the difference.
  [[gnu::always_inline]] void setImpulse(Constraint& c, const Vec3& impulse) {
    const Vec3 change = impulse - c.impulse;
    c.impulse = impulse;
    give(c.a, change, c.armA);
    give(c.b, -change, c.armB);
  }

 private:
  // An impulse λ at the end of the arm r changes that point's velocity by (1/m − [r]× I⁻¹ [r]×) λ.
  [[gnu::always_inline]] void addMobility(Mat3& mobility, BodyId id, const Vec3& arm) const {
    const Mover& body = all[id];
    if (body.isIsotropic()) {
      const Vec3 scaled = body.inverseMoment * arm;
      mobility.noalias() -= scaled * arm.transpose();
      mobility.diagonal().array() += body.inverseMass + scaled.dot(arm);
    } else {
      mobility -= crossMatrix(arm) * inverseInertias[id] * crossMatrix(arm);
      mobility.diagonal().array() += body.inverseMass;
    }
  }

  [[gnu::always_inline]] void give(BodyId id, const Vec3& impulse, const Vec3& arm) {
    Mover& mover = all[id];
    mover.velocity += mover.inverseMass * impulse;
    const Vec3 twist = arm.cross(impulse);
    mover.spin +=
        mover.isIsotropic() ? Vec3(mover.inverseMoment * twist) : Vec3(inverseInertias[id] * twist);
  }
};

}  // namespace tumble::rigid
