// Joints, in float.
#include <algorithm>

#include "floats.hpp"

namespace tumble::rigid {
namespace {

Mat3f anchorGive(const RigidBody& body, const Vec3& point) {
  const Mat3f arm = narrow(crossMatrix(widen(armTo(body, point))));
  return narrow(body.inverseMass()) * Mat3f::Identity() -
         arm * narrow(worldInverseInertia(body)) * arm;
}

}  // namespace

Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  return widen(narrow(worldFromBody(a, joint.anchorA)) - narrow(worldFromBody(b, joint.anchorB)));
}

JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  JointJacobian jacobian;
  jacobian.block<3, 3>(0, 0) = Mat3::Identity();
  jacobian.block<3, 3>(0, 3) = -crossMatrix(widen(armTo(a, worldFromBody(a, joint.anchorA))));
  jacobian.block<3, 3>(0, 6) = -Mat3::Identity();
  jacobian.block<3, 3>(0, 9) = crossMatrix(widen(armTo(b, worldFromBody(b, joint.anchorB))));
  return jacobian;
}

void solveJointVelocities(World& world, double dt) {
  for (int sweep = 0; sweep < 20; ++sweep) {
    for (const Joint& joint : world.joints) {
      RigidBody& a = world.bodies[joint.a];
      RigidBody& b = world.bodies[joint.b];
      const Vec3 pointA = worldFromBody(a, joint.anchorA);
      const Vec3 pointB = worldFromBody(b, joint.anchorB);
      const Mat3f give = anchorGive(a, pointA) + anchorGive(b, pointB);
      const Vec3f rate = narrow(pointVelocity(a, pointA)) - narrow(pointVelocity(b, pointB));
      const Vec3f wanted = -0.2F / narrow(dt) * narrow(jointError(a, b, joint));
      exchangeImpulse(a, b, give.inverse() * (wanted - rate), pointA, pointB);
    }
  }
}

bool mayCollide(const World& world, BodyId a, BodyId b) {
  return std::none_of(world.joints.begin(), world.joints.end(), [&](const Joint& joint) {
    return std::minmax(joint.a, joint.b) == std::minmax(a, b);
  });
}

}  // namespace tumble::rigid
