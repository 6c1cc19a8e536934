// Task forward.joints, handout section 1.2.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// The start of each bone and then the tip of the last, in world space: one point more than there
// are bones.
std::vector<Vec2> jointPositions(const Chain& chain) {
  notAttempted("forward.joints");
}

}  // namespace tumble::ik
