// The joints of a world, as constraints.
#pragma once

#include "constraint.hpp"

namespace tumble::rigid {

constexpr double closedEnough = 1e-6;  // of the arms' length
constexpr double fastestClosing = 2;   // m/s, for a joint that starts open
// A taut chain that could not stretch at all would need an infinite force to bear any weight. So a
// joint is a spring, on which its own two bodies would vibrate by this many radians in a step.
constexpr double ownRate = 500;
constexpr double largestSwing = 0.1;  // rad in a substep
constexpr double largestPhase = 0.5;  // rad of a vibration in a substep; at 2 it would grow

inline Vec3 anchorAfter(const RigidBody& body, const Vec3& anchor, double h) {
  return body.position + h * body.velocity + rotationAfter(body, h) * anchor;
}

class JointSet {
 public:
  std::vector<Constraint> constraints;

  /// The movers must have been weighed.
  void survey(const World& world, const Movers& movers, double dt) {
    dt_ = dt;
    joints_.clear();
    constraints.clear();
    for (const Joint& joint : world.joints) {
      const RigidBody& a = world.bodies[joint.a];
      const RigidBody& b = world.bodies[joint.b];
      if (!world.uses.joints || (a.fixed && b.fixed)) continue;
      const double towardsB = b.fixed ? 0 : a.fixed ? 1 : 0.5;
      const Vec3 point = worldFromBody(a, joint.anchorA) - towardsB * jointError(a, b, joint);
      constraints.push_back(movers.connect(a, b, point, Vec3::UnitX()));
      constraints.back().friction = INFINITY;
      joints_.push_back(joint);
    }
    forces_.resize(joints_.size(), Vec3::Zero());
  }

  /// Adds the joints to a solve for half a substep `h`. Each starts with its last force, and
  /// resists a speed as it would the stretch that this makes in the time `lag`. In an impact, `h`
  /// is zero. A spring's force changes by stiffness × speed × lag, and its impulse is that times
  /// h/2.
  void enlist(Movers& movers, double h, double lag, Constraints& solved) {
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      Constraint& c = constraints[i];
      const double stiffness = std::min(c.normalMass, c.slipMass) * std::pow(ownRate / dt_, 2);
      c.softness = h > 0 ? 2 / (stiffness * lag * h) : 0;
      c.impulse.setZero();
      movers.setImpulse(c, h / 2 * forces_[i]);
      c.target = c.softness * c.impulse;
      solved.push_back(&c);
    }
  }

  void rememberForces(double h) {
    for (std::size_t i = 0; i < joints_.size(); ++i) forces_[i] = 2 / h * constraints[i].impulse;
  }

  /// Sets the targets that close the joints after a drift of `h` along the bodies' true arcs, as
  /// the present velocities foretell them. Gives false if those velocities close them already.
  bool aim(const World& world, const Movers& movers, double h) {
    bool open = false;
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      const Joint& joint = joints_[i];
      const RigidBody& a = world.bodies[joint.a];
      const RigidBody& b = world.bodies[joint.b];
      const Vec3 gap = jointError(a, b, joint);
      const Vec3 allowed = gap.normalized() * std::max(0.0, gap.norm() - fastestClosing * h);
      const Vec3 miss =
          anchorAfter(a, joint.anchorA, h) - anchorAfter(b, joint.anchorB, h) - allowed;
      Constraint& c = constraints[i];
      c.target = movers.velocityAt(c) - miss / h;
      const double arms = a.shape.halfSizes().norm() + b.shape.halfSizes().norm();
      open = open || (miss + h * c.softness * c.impulse).norm() > closedEnough * arms;
    }
    return open;
  }

  /// The longest substep that follows the joints' quickest motion, under their last forces or,
  /// given a substep `h`, under the impulses just found for it.
  ///
  /// A force F at the end of the arm r pulls a body into line as a spring would, and the body
  /// vibrates about that line at √(F r / I). Under a heavy load, a light link vibrates far faster
  /// than it swings.
  double longestSubstep(const World& world, const Movers& movers, double h = 0) const {
    if (joints_.empty()) return INFINITY;
    std::vector<double> squaredRates(world.bodies.size());
    double longest = INFINITY;
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      const Joint& joint = joints_[i];
      const Vec3 force = h > 0 ? Vec3(2 / h * constraints[i].impulse) : forces_[i];
      for (const auto& [id, anchor] :
           {std::pair(joint.a, joint.anchorA), {joint.b, joint.anchorB}}) {
        const RigidBody& body = world.bodies[id];
        const Vec3 arm = body.rotation * anchor;
        if (body.fixed || arm.isZero(0)) continue;
        const Mat3& inverse = movers.inverseInertias[id];
        // r/I, summed over the two axes across the arm
        const double leverage = inverse.trace() * arm.norm() - arm.dot(inverse * arm) / arm.norm();
        squaredRates[id] += force.norm() * std::abs(leverage);
        longest = std::min({longest, largestPhase / std::sqrt(squaredRates[id]),
                            largestSwing / body.angularVelocity.norm()});
      }
    }
    return longest;
  }

 private:
  std::vector<Joint> joints_;
  std::vector<Vec3> forces_;
  double dt_ = 0;
};

}  // namespace tumble::rigid
