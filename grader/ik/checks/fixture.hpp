// What the checks of inverse kinematics share. Most targets are the tip of a pose that is drawn
// first.
#pragma once

#include "grader/ik/playback.hpp"
#include "grader/marking/scene_check.hpp"

namespace tumble::ik {

/// The handout's allowance for a solver: this share of the chain's reach.
constexpr double slackOfReach = 1e-4;
/// For an angle: π in single precision is off by 10⁻⁷, and it may be taken off several times.
constexpr double angleSlack = 1e-5;

/// The end of the first `count` bones, or of all.
Vec2 tipOf(const Chain& chain, std::size_t count = SIZE_MAX);
/// The least turn from one direction to another.
double turnBetween(double from, double to);
Chain posed(Chain chain, double shoulder, double elbow);
/// The least distance from the target over a fine grid of the allowed poses with the chain's bend.
double leastMiss(const Chain& chain, const Vec2& target);
std::string describe(const Chain& chain);

class IkCheck : public SceneCheck {
 public:
  static constexpr const char* assignment = "ik";
  using SceneCheck::SceneCheck;

 protected:
  /// Of unequal free bones, at angles that are not 0. If `placed`, so are its root and heading.
  Chain drawChain(std::size_t bones, bool placed = true);
  /// Two bones with limits, straight.
  Chain drawLimitedArm(Bend bend);

  /// The chain after a hook has changed it. Demands that only its angles, and its bend, have
  /// changed.
  template <class Result = void, class... Arguments>
  Chain after(const std::string& hook, const Chain& chain, const Arguments&... arguments) {
    Chain changed = chain;
    if constexpr (std::is_void_v<Result>) {
      solution.change(hook, std::tie(changed), arguments...);
    } else {
      sweepsMade = solution.change<Result>(hook, std::tie(changed), arguments...);
    }
    requireSameBones(chain, changed);
    return changed;
  }

  /// Calls a solver of two bones, and demands finite angles with the chain's bend.
  Chain solved(const std::string& hook, const Chain& chain, const Vec2& target);
  void requireWithinLimits(const Chain& chain);
  /// Demands of `solveLimited` a pose that is as near as any allowed one.
  void requireBestAllowed(const Chain& chain, const Vec2& target);

  static Scene sceneOf(const Rig& rig, const Target& target);
  /// A point on the bone that has this place in the cast: 0 is its start and 1 its tip.
  static Vec2 pointOf(const Scene& scene, const Moment& at, std::size_t bone, double share);

  std::size_t sweepsMade = 0;  ///< as `solveCcd` last said

 private:
  void requireSameBones(const Chain& before, const Chain& now);
};

}  // namespace tumble::ik

#define CHECK(id) TUMBLE_CHECK(IkCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(IkCheck, id, true)
