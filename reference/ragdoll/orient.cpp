// joints.orient (handout section 3.1): a child turns with its joint.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// For unit vectors at the angle θ, (1 + a · b, a × b) = 2 cos(θ/2) (cos(θ/2), sin(θ/2) n): the
// quaternion that we want, but for its length. Opposite vectors make it zero, and then half a turn
// about any axis across them will do.
Quat shortestTurn(const Vec3& from, const Vec3& to) {
  const double real = 1 + from.dot(to);
  const Vec3 axis = real > 1e-14 ? from.cross(to) : from.unitOrthogonal();
  return Quat(real, axis.x(), axis.y(), axis.z()).normalized();
}

// First turn as the parent does. Then swing, in world space, from where that puts the rest
// direction to where the child is.
Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint) {
  const Vec3 direction = (child.position - parent.position).normalized();
  return shortestTurn(parent.rotation * joint.rest, direction) * parent.rotation;
}

}  // namespace tumble::ragdoll
