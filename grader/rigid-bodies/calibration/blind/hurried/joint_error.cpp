#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Gap between the anchors.
Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  return worldFromBody(a, joint.anchorA) - worldFromBody(b, joint.anchorB);
}

}  // namespace tumble::rigid
