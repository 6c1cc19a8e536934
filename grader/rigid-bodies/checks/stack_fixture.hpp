// What the checks of stacking share. They pass contacts and layers as data, and simulate spheres
// only, since stacking does not depend on the box extension.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// Bodies with the contacts between them. Ids count from 1, and the floor is the first body.
struct Pile {
  Bodies bodies;
  std::vector<Contact> contacts;

  /// The name of bodies that lean on each other in a ring.
  static constexpr const char* ringMember = "plank";

  BodyId add(const RigidBody& body);
  const RigidBody& operator[](BodyId id) const { return bodies[id - 1]; }

  /// `normal` points out of the lower body.
  void support(BodyId lower, BodyId upper, const Vec3& point, const Vec3& normal = upwards);

  /// Puts a ball of 1 kg against the ball `lower`, on the side that `normal` points to.
  BodyId addBallOn(BodyId lower, const Vec3& normal);

  /// Stands balls of these masses on the floor at `x`, lowest first, and returns their ids.
  std::vector<BodyId> addColumn(const std::vector<double>& masses, double radius, double x,
                                double overlap = countedOverlap);
};

class StackCheck : public RigidCheck {
 protected:
  static Pile floorPile() { return {{floorBody()}, {}}; }

  /// The same pile, with its bodies and contacts in any order and either body of a contact first.
  Pile shuffled(const Pile& pile);

  /// The solution's layers, once it is sure that they hold each body that can move exactly once.
  Layers layersOf(const Pile& pile, const Vec3& gravity = onEarth);

  /// A solution's shock propagation may count on the form of its own layers, such as the floor
  /// being the first. So it is given those, unless they are wrong or missing. `scene` is loaded
  /// afterwards.
  std::optional<Layers> ownLayersIfRight(const Scene& scene, const Pile& pile);

  /// Each body comes after those that hold it up, unless it is part of the ring. The pile is
  /// shuffled first, but never so that the order of the ids, or its reverse, would be a right
  /// answer. So it must have more than one support to get right.
  void requireSupportsFirst(const Pile& ordered);

  /// The same, with the pile and gravity turned by a right angle.
  void requireSupportsFirstOnItsSide(const Pile& upright);
};

}  // namespace tumble::rigid
