// joints.constraint (handout section 4.2): how motion opens a joint.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// With r the arm to an anchor in world space, that anchor moves at v + ω × r = v − [r]× ω. So
//
//   Ċ = J (v_a, ω_a, v_b, ω_b)        J = ( 1   −[r_a]×   −1   [r_b]× )
JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  const Vec3 armA = a.rotation * joint.anchorA;
  const Vec3 armB = b.rotation * joint.anchorB;
  JointJacobian jacobian;
  jacobian.block<3, 3>(0, 0) = Mat3::Identity();
  jacobian.block<3, 3>(0, 3) = -crossMatrix(armA);
  jacobian.block<3, 3>(0, 6) = -Mat3::Identity();
  jacobian.block<3, 3>(0, 9) = crossMatrix(armB);
  return jacobian;
}

}  // namespace tumble::rigid
