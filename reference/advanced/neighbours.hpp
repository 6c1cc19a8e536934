// The pairs of bodies that are near each other. Each body gets a roomy box, and the broad phase
// looks for its neighbours again only when it is about to leave that box.
#pragma once

#include <cstdint>

#include "touch.hpp"

namespace tumble::rigid {

/// All that a survey reads of a body, with how it is expected to move in the coming step.
struct Path {
  Vec3 travel;          ///< of its centre
  double swing;         ///< the most that turning can move its surface
  double reach = 0;     ///< the two together
  double skin = 0;      ///< room for what its velocity does not foretell
  double odometer = 0;  ///< no point of its surface has come further than this, all told
  double friction, restitution;
  Solid solid;
};

struct NearPair {
  std::uint32_t a, b;                  ///< in the order that `findTouches` takes
  std::uint32_t first = 0, count = 0;  ///< its contact points
  double distance = 0;                 ///< at least, when it was last tested
  double odometers = -HUGE_VAL;        ///< the sum of the two at that time
};

class Neighbours {
 public:
  std::vector<NearPair> pairs;

  /// A pair that stays keeps what it holds.
  void update(World& world, const std::vector<Path>& paths);

 private:
  std::vector<Eigen::AlignedBox3d> rooms_;
  std::size_t joints_ = 0;
};

}  // namespace tumble::rigid
