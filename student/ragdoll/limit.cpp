// Task joints.limit, handout section 3.2.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// If the direction from parent to child is more than `joint.limit` radians from the rest direction,
// move the two so that it becomes the nearest allowed direction, at the same distance. `joint.rest`
// is in the parent's space. The parent may be driven.
void limitAngle(Ball& parent, Ball& child, const Joint& joint) {
  notAttempted("joints.limit");
}

}  // namespace tumble::ragdoll
