// Projects the positions, and adds each move to the velocities.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

void nudge(RigidBody& body, const Vec3& shift, const Vec3& turn, double dt) {
  if (body.fixed) return;
  body.position += shift;
  body.rotation = (Quat(1, turn.x() / 2, turn.y() / 2, turn.z() / 2) * body.rotation).normalized();
  body.velocity += shift / dt;
  body.angularVelocity += turn / dt;
}

}  // namespace

void projectJointPositions(World& world, double dt) {
  for (int sweep = 0; sweep < 10; ++sweep) {
    for (const Joint& joint : world.joints) {
      RigidBody& a = world.bodies[joint.a];
      RigidBody& b = world.bodies[joint.b];
      Eigen::Matrix<double, 12, 12> inverseMasses = Eigen::Matrix<double, 12, 12>::Zero();
      inverseMasses.block<3, 3>(0, 0) = a.inverseMass() * Mat3::Identity();
      inverseMasses.block<3, 3>(3, 3) = worldInverseInertia(a);
      inverseMasses.block<3, 3>(6, 6) = b.inverseMass() * Mat3::Identity();
      inverseMasses.block<3, 3>(9, 9) = worldInverseInertia(b);
      const JointJacobian jacobian = jointJacobian(a, b, joint);
      const Eigen::Matrix<double, 12, 3> response = inverseMasses * jacobian.transpose();
      const Mat3 k = jacobian * response;
      const Eigen::Matrix<double, 12, 1> move =
          response * Vec3(k.inverse() * -jointError(a, b, joint));
      nudge(a, move.segment<3>(0), move.segment<3>(3), dt);
      nudge(b, move.segment<3>(6), move.segment<3>(9), dt);
    }
  }
}

}  // namespace tumble::rigid
