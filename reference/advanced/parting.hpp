// A plane that parts two convex shapes, and the contact points across it.
//
// As long as a stays in front of such a plane it cannot enter b, so any of them would be safe. But
// a plane also reaches beyond b, and would stop a body that is about to pass by. So we choose the
// one that leaves the coming move free, if there is one, and else the one at which the two will
// meet.
#pragma once

#include "convex.hpp"

namespace tumble::rigid {

struct Parting {
  Vec3 normal;  ///< from b towards a
  Vec3 onA;     ///< where a's core is nearest to b
  /// Resting shapes overlap by a hair, and then have no nearest points. So one is drawn in by
  /// twice the slop, and this is what lies between them then. It is negative in a deeper overlap.
  double clearance;
  double time = 0;  ///< the share of the move after which they meet; 1 if they do not
};

class ConvexPair {
 public:
  ConvexPair(const Convex& a, const Convex& b)
      : a_(a), b_(b), hair_(2 * slopFor(std::min(a.size(), b.size()))) {}

  /// Where they are now, or once a has moved by `shift`.
  Parting nearest(const Vec3& shift = Vec3::Zero()) const;

  /// The best plane for a move of a. `now` is what `nearest` gave.
  Parting forMove(const Parting& now, const Vec3& travel) const;

  bool isTouching(const Parting& now) const { return now.clearance <= 2 * hair_; }
  double gapAlong(const Vec3& normal) const { return -a_.reach(-normal) - b_.reach(normal); }

  /// The one point at which they are nearest.
  Touch tip(const Parting& parting) const;

  /// Adds the corners of the area in which their leading parts will lie over each other, once a has
  /// moved by `shift`.
  void addOverlay(const Vec3& normal, const Vec3& shift, std::vector<Touch>& touches) const;

  /// Adds those, and the tip if they lack it.
  void addTouches(const Parting& parting, const Vec3& travel, std::vector<Touch>& touches) const;

 private:
  Parting measure(const Vec3& shift, const Vec3& sweep, double inset) const;
  double leastInset() const;

  bool drawsInA() const { return a_.slenderness() <= b_.slenderness(); }

  Convex a_, b_;
  double hair_;
};

/// Of the touches from `first` on, drops those beyond `margin` and those that others make needless.
void thinOut(std::vector<Touch>& touches, std::size_t first, double margin);

}  // namespace tumble::rigid
