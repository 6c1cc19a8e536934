// Joints held by position projection alone (4.3).
#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

namespace {

constexpr int projectionSweeps = 30;
constexpr double closedGap = 1e-9;  // m

// One body's share of K = J M⁻¹ Jᵀ, from its linear block (±1) and its angular block.
Mat3 anchorMobility(const RigidBody& body, const Mat3& angular) {
  return body.inverseMass() * Mat3::Identity() +
         angular * worldInverseInertia(body) * angular.transpose();
}

// Moves a body by M⁻¹ (linear, angular), and adds that move over dt to its velocities.
void displaceJoinedBody(RigidBody& body, const Vec3& linear, const Vec3& angular, double dt) {
  if (body.fixed) return;
  body.position += linear / body.mass;
  mechanics::turn(body, worldInverseInertia(body) * angular);
  body.velocity += linear / (body.mass * dt);
  mechanics::setAngularMomentum(body, mechanics::angularMomentum(body) + angular / dt);
}

}  // namespace

void projectJointPositions(World& world, double dt) {
  bool open = true;
  for (int pass = 0; open && pass < projectionSweeps; ++pass) {
    open = false;
    for (const Joint& joint : world.joints) {
      RigidBody& a = world.bodies[joint.a];
      RigidBody& b = world.bodies[joint.b];
      const Vec3 gap = jointError(a, b, joint);
      if ((a.fixed && b.fixed) || gap.norm() < closedGap) continue;
      open = true;

      const JointJacobian jacobian = jointJacobian(a, b, joint);
      const Mat3 angularA = jacobian.block<3, 3>(0, 3);
      const Mat3 angularB = jacobian.block<3, 3>(0, 9);
      const Mat3 mobility = anchorMobility(a, angularA) + anchorMobility(b, angularB);
      const Vec3 lambda = -(mobility.inverse() * gap);
      displaceJoinedBody(a, lambda, angularA.transpose() * lambda, dt);
      displaceJoinedBody(b, -lambda, angularB.transpose() * lambda, dt);
    }
  }
}

}  // namespace tumble::rigid
