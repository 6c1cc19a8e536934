// Two bodies at the moment that they meet, as input for `resolveContact`.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// The bodies overlap by this much, in m: too little for any push-out or Baumgarte term to show.
constexpr double hairline = 1e-7;

/// A mass in kg that is as good as fixed, even to a solution that forgets to ask.
constexpr double immenseMass = 1e9;

struct Impact {
  Pair pair;
  Contact contact;

  /// The velocity of a relative to b, at the contact.
  Vec3 relativeVelocity() const {
    return velocityAt(pair.a, contact.point) - velocityAt(pair.b, contact.point);
  }
  double normalSpeed() const { return relativeVelocity().dot(contact.normal); }
  Vec3 slip() const { return acrossNormal(relativeVelocity(), contact.normal); }

  /// Changes the velocity of a, which must be free, so that the relative velocity is this.
  void setRelativeVelocity(const Vec3& velocity);
  void setRestitution(double restitution) { pair.a.restitution = pair.b.restitution = restitution; }
  void setFriction(double friction) { pair.a.friction = pair.b.friction = friction; }

  /// The same impact with its speed along the normal and its slip multiplied by these.
  Impact scaled(double approach, double slipping) const;

  /// The same impact with the names a and b exchanged.
  Impact swapped() const;
};

class ImpactCheck : public RigidCheck {
 protected:
  /// Two spinning spheres, one much heavier, that close at 2 to 4 m/s and slip a little. That is
  /// well above the speed under which the handout lets a solution drop the bounce.
  Impact drawSpheres();

  enum class Wall { Plane, Sphere };
  /// The same, with b fixed.
  Impact drawSphereOn(Wall wall);

  /// The impact with the velocities that the solution leaves. Any push-out is ignored.
  Impact resolve(const Impact& impact);

  /// The same call made to learn about a failure. It does not change what the message shows.
  Impact probe(const Impact& impact);

  /// The allowance on a velocity after this impact, in m/s: a typed constant, a negligible speed,
  /// and a Baumgarte term that would undo the overlap in 1/60 s. Ask after the call.
  double speedTolerance(const Impact& impact) const;

  /// The parting speed that equal restitutions should give, in the way that `after` combines them.
  double partingSpeedFor(const Impact& before, const Impact& after) const;
  bool bouncedRightly(const Impact& before, const Impact& after) const;

 private:
  Impact resolvedAt(const Impact& impact, double depth);

  /// What the contacts give as their depth. A solution that ignores a hairline gets the least depth
  /// that is past the slop; the others are spared the wider allowance that goes with it.
  double depth_ = hairline;
};

/// The impulse that a received between the two.
Vec3 impulseOnA(const Impact& before, const Impact& after);
Vec3 impulseOnB(const Impact& before, const Impact& after);

}  // namespace tumble::rigid
