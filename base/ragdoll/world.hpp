// Figures of balls over a floor, and the step that calls a solution's hooks.
#pragma once

#include <span>
#include <vector>

#include "base/physics/stub_log.hpp"
#include "base/ragdoll/near_pairs.hpp"
#include "base/ragdoll/scene/scene.hpp"

namespace tumble::ragdoll {
inline namespace framework {

class World {
 public:
  explicit World(const Scene& scene);

  /// A hook that is not written yet is skipped.
  void step(double dt);

  std::vector<Ball> balls;
  std::vector<int> touches;  ///< of each ball in the last step: a sum of `Touch` values
  StubLog stubs;

 private:
  /// A root and its descendants. They follow each other in `balls`, as do their joints in
  /// `joints_`.
  struct Family {
    std::size_t root = 0;
    std::size_t size = 1;
    std::size_t firstJoint = 0;
  };

  void findPairs(double dt);
  template <class Respond>
  void forEachGap(const Respond& respond);
  void bounceAll(double dt);
  void separateAll();
  void keepDistances();
  void orient(const Family& family);
  void limitAngles(const Family& family);

  Settings settings_;
  std::vector<Joint> joints_;
  std::vector<Family> families_;
  std::vector<std::size_t> parents_;  ///< of each ball; a root is its own
  std::vector<BallPair> pairs_;
  std::vector<Vec3> turnedAt_;  ///< where each ball was when its root was last turned
};

}  // namespace framework
}  // namespace tumble::ragdoll
