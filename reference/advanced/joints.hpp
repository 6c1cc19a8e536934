// The joints of a world, as constraints.
#pragma once

#include "constraint.hpp"

namespace tumble::rigid {

class JointSet {
 public:
  std::vector<Constraint> constraints;

  /// The movers must have been weighed.
  void survey(const World& world, const Movers& movers, double dt);

  /// Adds the joints to a solve for half a substep `h`. Each starts with its last force, and
  /// resists a speed as it would the stretch that this makes in the time `lag`. In an impact, `h`
  /// is zero.
  void enlist(Movers& movers, double h, double lag, Constraints& solved);
  void rememberForces(double h);

  /// Sets the targets that close the joints after a drift of `h` along the bodies' true arcs, as
  /// the present velocities foretell them. Gives false if those velocities close them already.
  bool aim(const World& world, const Movers& movers, double h);

  /// The longest substep that follows the joints' quickest motion.
  double longestSubstep(const World& world, const Movers& movers) const;

  /// Whether the impulses just found for a substep of `h` bear out that it is short enough.
  bool allow(const World& world, const Movers& movers, double h) const;

 private:
  double longestUnder(const std::vector<Vec3>& forces, const World& world,
                      const Movers& movers) const;

  std::vector<Joint> joints_;
  std::vector<Vec3> forces_;
  double dt_ = 0;
};

}  // namespace tumble::rigid
