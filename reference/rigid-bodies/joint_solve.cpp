// joints.solve (handout section 4.3): impulses that keep the joints closed.
//
//   C   the joint's error      J   its Jacobian      u   the twelve velocities
//   M   the masses and inertias of the two bodies    λ   the impulse on a, and −λ on b
//
// An impulse changes u by M⁻¹Jᵀλ. Asking for Ċ = 0 would let each step's small error stay for good,
// so we ask for Ċ = −βC/dt, which closes a fraction β of the gap in each step (Baumgarte):
//
//   (J M⁻¹ Jᵀ) λ = −βC/dt − J u
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

constexpr double beta = 0.2;
constexpr int sweeps = 30;

// What stays the same for one joint while only velocities change.
struct Equation {
  const Joint& joint;
  Vec3 pointA;
  Vec3 pointB;
  Mat3 effectiveMass;  // (J M⁻¹ Jᵀ)⁻¹
  Vec3 wantedRate;     // −βC/dt
};

// One body's share of J M⁻¹ Jᵀ, from its two 3×3 blocks of J.
Mat3 jointMobility(const RigidBody& body, const Mat3& linear, const Mat3& angular) {
  return body.inverseMass() * linear * linear.transpose() +
         angular * worldInverseInertia(body) * angular.transpose();
}

Equation equationOf(const RigidBody& a, const RigidBody& b, const Joint& joint, double dt) {
  const JointJacobian jacobian = jointJacobian(a, b, joint);
  const auto block = [&](int column) -> Mat3 { return jacobian.block<3, 3>(0, column); };
  const Mat3 mobility = jointMobility(a, block(0), block(3)) + jointMobility(b, block(6), block(9));
  return {joint, worldFromBody(a, joint.anchorA), worldFromBody(b, joint.anchorB),
          mobility.inverse(), -beta / dt * jointError(a, b, joint)};
}

}  // namespace

// Solving one joint disturbs its neighbours, so we sweep over them all many times (Gauss-Seidel).
// That needs no order among the joints: chains, trees and loops are all the same to it.
void solveJointVelocities(World& world, double dt) {
  std::vector<Equation> equations;
  for (const Joint& joint : world.joints) {
    const RigidBody& a = world.bodies[joint.a];
    const RigidBody& b = world.bodies[joint.b];
    if (!a.fixed || !b.fixed) equations.push_back(equationOf(a, b, joint, dt));
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const Equation& equation : equations) {
      RigidBody& a = world.bodies[equation.joint.a];
      RigidBody& b = world.bodies[equation.joint.b];
      const Vec3 rate = pointVelocity(a, equation.pointA) - pointVelocity(b, equation.pointB);
      const Vec3 impulse = equation.effectiveMass * (equation.wantedRate - rate);
      applyImpulse(a, impulse, equation.pointA);
      applyImpulse(b, -impulse, equation.pointB);
    }
  }
}

}  // namespace tumble::rigid
