// A stiff, lightly damped spring between the anchors.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void applyJointForce(RigidBody& a, RigidBody& b, const Joint& joint) {
  const Vec3 pointA = worldFromBody(a, joint.anchorA);
  const Vec3 pointB = worldFromBody(b, joint.anchorB);
  const Vec3 rate = pointVelocity(a, pointA) - pointVelocity(b, pointB);
  const Vec3 pull = -3e4 * jointError(a, b, joint) - 20 * rate;
  a.force += pull;
  a.torque += (pointA - a.position).cross(pull);
  b.force -= pull;
  b.torque -= (pointB - b.position).cross(pull);
}

}  // namespace tumble::rigid
