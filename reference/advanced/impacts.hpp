// When bodies will hit, and how they bounce.
#pragma once

#include "contacts.hpp"
#include "joints.hpp"
#include "solver.hpp"

namespace tumble::rigid {

/// Judges contacts by the velocities that the movers hold.
class Impacts {
 public:
  Impacts(const World& world, Movers& movers, ContactSet& contacts, double dt);

  /// Whether this point has restitution, and closes too fast to be merely resting.
  bool isBouncing(std::size_t point) const {
    const Constraint& c = contacts_.constraints[point];
    return contacts_.points[point].restitution > 0 && movers_.closingSpeed(c) > restingSpeed(c);
  }

  /// A time before which nothing bounces or hits hard, and no box near another turns far.
  double quietTime() const;

  /// Bounces what would hit within `window`. Gives false if there is nothing.
  bool bounce(double window, JointSet& joints, Solver& solver);

 private:
  double restingSpeed(const Constraint& c) const;
  double fallTowards(std::size_t point) const;

  const World& world_;
  Movers& movers_;
  ContactSet& contacts_;
  double dt_;
  double thrust_ = 0;  ///< the largest acceleration that a load gives
};

}  // namespace tumble::rigid
