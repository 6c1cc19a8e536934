// Task joints.error, handout section 4.1.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return a's anchor minus b's anchor, in world space (m). The joint gives each anchor in its own
// body's space.
Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  notAttempted("joints.error");
}

}  // namespace tumble::rigid
