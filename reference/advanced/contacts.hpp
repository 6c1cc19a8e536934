// The contacts of a world, kept from step to step with the forces that they carry.
#pragma once

#include "constraint.hpp"
#include "neighbours.hpp"

namespace tumble::rigid {

struct ContactPoint {
  Vec3 force;  ///< where the next solve starts from
  double gap;
  double size;  ///< of the smaller body
  double restitution;
  bool pressed;  ///< whether the last solve pushed here
};

/// There is a point wherever two bodies touch, or might within a step. One that is still open has
/// no effect until they would cross its gap, so nothing can pass through (speculative contact).
class ContactSet {
 public:
  std::vector<ContactPoint> points;
  std::vector<Constraint> constraints;  ///< one for each point

  /// Finds the points for the next `dt`. The movers must have been weighed.
  void survey(World& world, const Movers& movers, double dt);

  /// Whether a body has entered or been moved since the survey, or would now stray from the path
  /// that was surveyed by more than `share` of its size.
  bool isStale(const World& world, double dt, double share) const;

  /// Bodies and near pairs, which is what the time of a survey grows with.
  double workload() const { return static_cast<double>(paths_.size() + neighbours_.pairs.size()); }

  /// Among this many, sweeps leave errors that would pass for blows. So a point that already bears
  /// a load does not bounce, and takes no part in others' bounces.
  bool isHeap() const { return workload() > 500; }

 private:
  /// Of a box's point: its two ends in their own bodies' spaces, and its normal in b's.
  struct Anchors {
    Vec3 inA, inB, normalInB;
  };

  void track(const World& world, double dt);
  void update(NearPair& pair, const Movers& movers);
  void add(const NearPair& pair, const Touch& touch, const Movers& movers);
  void retest(NearPair& pair, double margin);
  void follow(const NearPair& pair);
  void inheritForces(const NearPair& pair, std::size_t first);

  Neighbours neighbours_;
  std::vector<Path> paths_;
  std::vector<ContactPoint> previous_;
  std::vector<Anchors> anchors_, previousAnchors_;  ///< by point, as far as the last that has any
  std::vector<Touch> touches_;
};

}  // namespace tumble::rigid
