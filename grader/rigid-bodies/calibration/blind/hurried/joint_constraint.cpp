#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Not used.
JointJacobian jointJacobian(const RigidBody&, const RigidBody&, const Joint&) {
  notAttempted("joints.constraint");
}

// Stiff spring, no damping.
void applyJointForce(RigidBody& a, RigidBody& b, const Joint& joint) {
  Vec3 f = -1e5 * jointError(a, b, joint);
  a.force += f;
  b.force -= f;
  a.torque += (a.rotation * joint.anchorA).cross(f);
  b.torque -= (b.rotation * joint.anchorB).cross(f);
}

}  // namespace tumble::rigid
