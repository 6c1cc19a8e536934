// Two bodies at the moment that they meet, as input for `resolveContact`.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// The bodies overlap by this much, in m: too little for any push-out or Baumgarte term to show.
constexpr double hairline = 1e-7;

/// The allowance on a velocity after an impulse, in m/s. It is what such a term could add at that
/// overlap with dt = 1 ms, and is thirty times the rounding of single-precision constants.
constexpr double speedTolerance = 1e-4;

struct Impact {
  Pair pair;
  Contact contact;

  /// The velocity of a relative to b, at the contact.
  Vec3 relativeVelocity() const { return relativeVelocityAt(pair, contact.point); }
  double normalSpeed() const { return relativeVelocity().dot(contact.normal); }
  Vec3 slip() const { return acrossNormal(relativeVelocity(), contact.normal); }

  /// Changes the velocity of whichever body can move, so that the relative velocity is this.
  void setRelativeVelocity(const Vec3& velocity);
  void setRestitution(double restitution) { pair.a.restitution = pair.b.restitution = restitution; }
  void setFriction(double friction) { pair.a.friction = pair.b.friction = friction; }

  /// The same impact with the names a and b exchanged.
  Impact swapped() const;
};

class ImpactCheck : public RigidCheck {
 public:
  using RigidCheck::RigidCheck;

 protected:
  /// Two spinning spheres, one much heavier, that close at 2 to 4 m/s and slip a little. That is
  /// well above the speed under which the handout lets a solution drop the bounce.
  Impact drawSpheres();

  /// The same, with b a plane.
  Impact drawSphereOnPlane();

  /// The impact with the velocities that the solution leaves. Any push-out is ignored.
  Impact resolve(const Impact& impact);

  /// The same call made to learn about a failure. It does not change what the message shows.
  Impact probe(const Impact& impact);
};

/// The impulse that a received between the two.
Vec3 impulseOnA(const Impact& before, const Impact& after);
Vec3 impulseOnB(const Impact& before, const Impact& after);

}  // namespace tumble::rigid

#define IMPACT_CHECK(id) TUMBLE_CHECK(ImpactCheck, id, false)
