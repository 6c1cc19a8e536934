// Task contacts.terrain, handout section 4.2.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Find the triangle of the terrain that is straight under or over the point. Return the distance of
// the point from that triangle's plane, negative below it, and the upward unit normal. The point is
// within the terrain's borders, or on them.
Proximity nearTerrain(const Vec3& point, const Terrain& terrain) {
  notAttempted("contacts.terrain");
}

}  // namespace tumble::particles
