// Task links.distance, handout section 1.1.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// If the distance between the two centres is not from `joint.shortest` to `joint.longest`, move
// them along the line between them until it just is. The parent may be driven.
void keepDistance(Ball& parent, Ball& child, const Joint& joint) {
  notAttempted("links.distance");
}

}  // namespace tumble::ragdoll
