// A joint's Jacobian (4.2). I use no penalty force.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  JointJacobian jacobian;
  jacobian.block<3, 3>(0, 0) = Mat3::Identity();
  jacobian.block<3, 3>(0, 3) = -crossMatrix(a.rotation * joint.anchorA);
  jacobian.block<3, 3>(0, 6) = -Mat3::Identity();
  jacobian.block<3, 3>(0, 9) = crossMatrix(b.rotation * joint.anchorB);
  return jacobian;
}

}  // namespace tumble::rigid
