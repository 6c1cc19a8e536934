// Contacts and joints in one form: an impulse λ that holds the relative velocity u of a point.
// Everything here is in world space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

/// With e = u − target, a joint asks for e + softness · λ = 0. A contact asks, along its normal and
/// across it, for
///
///   λₙ ≥ 0 and eₙ ≥ 0, with at least one of them zero
///   |λₜ| ≤ μ λₙ, and λₜ at that limit against the slip unless eₜ = 0
struct Constraint {
  std::uint32_t a, b;
  Vec3 armA, armB;
  Vec3 normal;   ///< from b towards a
  Vec3 impulse;  ///< on a, and its opposite on b
  Vec3 target;
  double friction;  ///< μ; infinite for a joint
  double softness;  ///< joints only

  Vec3 response;      ///< what a unit push along the normal adds to u
  double normalMass;  ///< the push that changes uₙ by one
  double slipMass;    ///< the same across, in the lightest direction

  bool isJoint() const { return friction == INFINITY; }
};

using Constraints = std::vector<Constraint*>;

constexpr std::size_t cacheLine = 64;  // bytes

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
  void weigh(const std::vector<RigidBody>& bodies);
  void readVelocities(const std::vector<RigidBody>& bodies);
  void writeVelocities(std::vector<RigidBody>& bodies) const;

  /// A contact at `point`. The two bodies share the point, so its impulses keep both momentum and
  /// angular momentum.
  Constraint connect(const RigidBody& a, const RigidBody& b, const Vec3& point,
                     const Vec3& normal) const {
    return connect(a.id, b.id, point - a.position, point - b.position, normal,
                   std::max(a.friction, b.friction));
  }

  /// The same for a caller who has the arms, and need not read the bodies.
  Constraint connect(BodyId a, BodyId b, const Vec3& armA, const Vec3& armB, const Vec3& normal,
                     double friction) const;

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
  [[gnu::always_inline]] void give(BodyId id, const Vec3& impulse, const Vec3& arm) {
    Mover& mover = all[id];
    mover.velocity += mover.inverseMass * impulse;
    const Vec3 twist = arm.cross(impulse);
    mover.spin +=
        mover.isIsotropic() ? Vec3(mover.inverseMoment * twist) : Vec3(inverseInertias[id] * twist);
  }
};

}  // namespace tumble::rigid
