// Task joints.orient, handout section 3.1.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The unit quaternion that turns one unit vector into another by the least angle. They may be equal
// or opposite.
Quat shortestTurn(const Vec3& from, const Vec3& to) {
  notAttempted("joints.orient");
}

// The child's rotation: the parent's, followed by the least turn that takes the rest direction to
// the direction from parent to child.
Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint) {
  notAttempted("joints.orient");
}

}  // namespace tumble::ragdoll
