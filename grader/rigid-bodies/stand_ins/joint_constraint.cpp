// The reference has no penalty force, so this stands in for a wrong one. It is softer than the
// handout's spring, so that it is stable in the substeps that a solution has chosen for its own.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void applyJointForce(RigidBody& a, RigidBody& b, const Joint& joint) {
  constexpr double stiffness = 3e4;  // N/m: 100 N open the joint by 3 mm
  const Vec3 force = -stiffness * jointError(a, b, joint);
  a.force += force;
  b.force -= force;
  a.torque += (a.rotation * joint.anchorA).cross(force);
  b.torque -= (b.rotation * joint.anchorB).cross(force);
}

}  // namespace tumble::rigid
