// Task joints.constraint, handout section 4.2. Write one of these two, and leave the other.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// For impulses or projection: return the 3×12 matrix that turns (v_a, ω_a, v_b, ω_b), all in world
// space, into the rate of change of `jointError`. `crossMatrix` may help.
JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  notAttempted("joints.constraint");
}

// For a penalty method: add to both bodies' `force` (N) and `torque` (N m), in world space, the
// pull of a spring between the two anchors. A stiff spring needs substeps: see step.cpp.
void applyJointForce(RigidBody& a, RigidBody& b, const Joint& joint) {
  notAttempted("joints.constraint");
}

}  // namespace tumble::rigid
