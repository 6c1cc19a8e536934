// Task levels.triangle, handout section 6.1.
#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

// The point of the triangle that is nearest to `point`. It may be inside, on an edge or a corner.
Vec3 nearestOnTriangle(const Vec3& point, const Triangle& triangle) {
  notAttempted("levels.triangle");
}

}  // namespace tumble::rigid
