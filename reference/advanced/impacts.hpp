// When bodies will hit, and how they bounce.
//
// Only contacts that are closing take part in an impact, and those that they set closing come next.
// So a blow passes along a row of balls, and a box that lands flat bounces flat. After Smith et
// al., "Reflections on Simultaneous Impact" (2012).
#pragma once

#include "contacts.hpp"
#include "joints.hpp"
#include "solver.hpp"

namespace tumble::rigid {

constexpr double slowestBounce = 1e-4;  // m/s
constexpr double hardHit = 0.25;        // of a body's size, in one step
constexpr double largestTumble = 0.1;   // rad in a substep

// Newton's law of restitution can add energy when friction or other contacts join in. An impulse λ
// adds λ · (u before + u after)/2, so all are scaled back until the sum is nothing.
inline void strike(Movers& movers, const Constraints& constraints, Solver& solver) {
  std::vector<Vec3> before;
  before.reserve(constraints.size());
  for (const Constraint* c : constraints) before.push_back(movers.velocityAt(*c));
  solver.solve(movers, constraints);

  double taken = 0, given = 0;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    taken -= constraints[i]->impulse.dot(before[i]);
    given += constraints[i]->impulse.dot(movers.velocityAt(*constraints[i]));
  }
  if (given <= taken || taken <= 0) return;
  for (Constraint* c : constraints) movers.setImpulse(*c, 2 * taken / (given + taken) * c->impulse);
}

// When a gap closes at this speed and acceleration.
inline double timeToClose(double gap, double speed, double acceleration) {
  const double arrival = std::sqrt(speed * speed + 2 * acceleration * gap);
  if (speed > 0) return 2 * gap / (speed + arrival);
  return acceleration > 0 ? (arrival - speed) / acceleration : INFINITY;
}

/// Judges contacts by the velocities that the movers hold.
class Impacts {
 public:
  Impacts(const World& world, Movers& movers, ContactSet& contacts, double dt)
      : world_(world), movers_(movers), contacts_(contacts), dt_(dt) {
    for (const Load& load : world.loads) {
      thrust_ = std::max(thrust_, load.force.norm() * world.bodies[load.body].inverseMass());
    }
  }

  /// Whether this point has restitution, and closes too fast to be merely resting.
  bool isBouncing(std::size_t point) const {
    const Constraint& c = contacts_.constraints[point];
    return contacts_.points[point].restitution > 0 && movers_.closingSpeed(c) > restingSpeed(c);
  }

  /// A time before which nothing bounces or hits hard, and no box near another turns far. Each
  /// estimate errs on the early side, and the next starts from there (conservative advancement).
  double quietTime() const {
    double quiet = INFINITY;
    for (std::size_t i = 0; i < contacts_.points.size(); ++i) {
      const ContactPoint& point = contacts_.points[i];
      const Constraint& c = contacts_.constraints[i];
      double whirl = 0;  // the acceleration of a corner about its centre
      for (const RigidBody* body : {&world_.bodies[c.a], &world_.bodies[c.b]}) {
        if (body->shape.kind() == Shape::Kind::Sphere) continue;
        whirl += body->angularVelocity.squaredNorm() * body->shape.halfSizes().norm();
        quiet = std::min(quiet, largestTumble / body->angularVelocity.norm());
      }
      const double speed = movers_.closingSpeed(c);
      if (point.gap <= slopFor(point.size) && speed >= 0) continue;
      const double time = timeToClose(std::max(point.gap, 0.0), speed, fallTowards(i) + whirl);
      const double notable = point.restitution > 0 ? 0 : hardHit * point.size / dt_;
      if (speed + fallTowards(i) * time > std::max(notable, restingSpeed(c))) {
        quiet = std::min(quiet, time);
      }
    }
    return quiet;
  }

  /// Bounces what would hit within `window`. Gives false if there is nothing.
  bool bounce(double window, JointSet& joints, Solver& solver) {
    const auto isDue = [&](std::size_t i) {
      if (!isBouncing(i)) return false;
      const double speed = movers_.closingSpeed(contacts_.constraints[i]);
      const double reach = window * (speed + fallTowards(i) * window / 2);
      return contacts_.points[i].gap <= std::max(reach, slopFor(contacts_.points[i].size));
    };
    std::size_t first = 0;
    while (first < contacts_.points.size() && !isDue(first)) ++first;
    if (first == contacts_.points.size()) return false;

    // Joints, and contacts that cannot bounce, back up the bodies that are hit.
    Constraints struck;
    for (std::size_t i = 0; i < contacts_.points.size(); ++i) {
      const ContactPoint& point = contacts_.points[i];
      const bool backs = point.gap <= slopFor(point.size) && !contacts_.isHeap();
      if (point.restitution > 0 ? !isDue(i) : !backs) continue;
      Constraint& c = contacts_.constraints[i];
      movers_.findMasses(c);
      c.impulse.setZero();
      c.target = point.restitution * movers_.closingSpeed(c) * c.normal;
      struck.push_back(&c);
      contacts_.report(world_, i);
    }
    joints.enlist(movers_, 0, 0, struck);
    strike(movers_, struck, solver);
    return true;
  }

 private:
  // What a step's fall can give. Bouncing at less would never let a body rest.
  double restingSpeed(const Constraint& c) const {
    const double pull = std::abs(world_.gravity.dot(c.normal)) + 0.05 * world_.gravity.norm();
    return slowestBounce + (pull + thrust_) * dt_;
  }

  // The most that the gap's closing can accelerate: either body may be falling, or held up.
  double fallTowards(std::size_t point) const {
    const Constraint& c = contacts_.constraints[point];
    const double along = world_.gravity.dot(c.normal);
    return thrust_ + (world_.bodies[along < 0 ? c.a : c.b].fixed ? 0 : std::abs(along));
  }

  const World& world_;
  Movers& movers_;
  ContactSet& contacts_;
  double dt_;
  double thrust_ = 0;  ///< the largest acceleration that a load gives
};

}  // namespace tumble::rigid
