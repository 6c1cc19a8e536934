// Task joints.filter, handout section 4.4.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return false if one of `world.joints` joins these two bodies, in either order, and otherwise
// true.
bool mayCollide(const World& world, BodyId a, BodyId b) {
  notAttempted("joints.filter");
}

}  // namespace tumble::rigid
