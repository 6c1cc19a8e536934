// Where two bodies touch. Everything here is in world space.
#pragma once

#include <vector>

#include "base/physics/math.hpp"
#include "base/rigid-bodies/rigid_body.hpp"

namespace tumble::rigid {

/// A contact test writes `Contact{point, normal, depth}`. Body a is the test's first argument.
struct Contact {
  Vec3 point;        ///< anywhere in the overlap
  Vec3 normal;       ///< unit, from b towards a: the way that a must move to get out
  double depth = 0;  ///< of the overlap along the normal, in m

  BodyId a = 0;  ///< `World::findContacts` fills these two in
  BodyId b = 0;
};

/// A floor, wall or slope. It is solid on the side that the normal points away from.
struct Plane {
  Vec3 point;   ///< any point on it
  Vec3 normal;  ///< unit
};

/// The bodies that can move, in groups, from the bottom of a stack to its top.
using Layers = std::vector<std::vector<BodyId>>;

}  // namespace tumble::rigid
