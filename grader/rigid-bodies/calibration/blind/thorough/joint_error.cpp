// The gap in a joint (4.1).
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  return worldFromBody(a, joint.anchorA) - worldFromBody(b, joint.anchorB);
}

}  // namespace tumble::rigid
