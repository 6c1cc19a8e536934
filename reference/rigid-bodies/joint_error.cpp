// joints.error (handout section 4.1): how far a joint has come apart.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// C = p_a − p_b, the gap between the two anchors in world space. The joint holds when C = 0.
Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  return worldFromBody(a, joint.anchorA) - worldFromBody(b, joint.anchorB);
}

}  // namespace tumble::rigid
