// What the checks of inverse kinematics share. Most targets are the tip of a pose that is drawn
// first.
#pragma once

#include "grader/engine/checks/scene_check.hpp"
#include "grader/ik/playback.hpp"

namespace tumble::ik {

// An angle that is off by x moves the tip by x times the reach at most, so each of these is also a
// share of the reach.

/// What is lost each time that a whole turn is taken off as 6.28.
constexpr double turnSlack = 2 * pi - 6.28;
/// For an angle that is not wrapped: π typed as 3.14, an arc cosine that is kept a guard's width
/// from ±1, which is √(2 guard), and a turn that is too small to make. It comes to 0.004.
constexpr double angleSlack = turnSlack / 2 + 1.42e-3 + negligible;
/// For one that may be wrapped three times: as a difference, as a bone's angle, and as a heading.
constexpr double wrappedSlack = angleSlack + 3 * turnSlack;
/// Within this, an angle or a length is just the one that a known mistake gives.
constexpr double hintSlack = 1e-4;

/// `angleSlack` if no sum of the chain's heading and angles comes near ±π, and else `wrappedSlack`.
double slackOf(const Chain& chain);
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
  /// Of unequal free bones, at angles that are not 0. If `placed`, so are its root and heading. No
  /// bone heads beyond ±3 rad, so that its joints are where they should be even with a typed π.
  Chain drawChain(std::size_t bones, bool placed = true);
  /// Two bones with limits, straight.
  Chain drawLimitedArm(Bend bend);

  /// The chain after a hook has changed it. Demands that only its angles have changed, and for
  /// `track` its bend.
  template <class Result = void, class... Arguments>
  Chain after(const std::string& hook, const Chain& chain, const Arguments&... arguments) {
    Chain changed = chain;
    if constexpr (std::is_void_v<Result>) {
      solution.change(hook, std::tie(changed), arguments...);
    } else {
      sweepsMade = solution.change<Result>(hook, std::tie(changed), arguments...);
    }
    requireSameBones(chain, changed);
    REQUIRE(holds(hook == "track" || changed.bend == chain.bend, "the chain's `bend` has changed"));
    return changed;
  }

  /// Calls a solver of two bones, and demands finite angles with the chain's bend.
  Chain solved(const std::string& hook, const Chain& chain, const Vec2& target);
  void requireWithinLimits(const Chain& chain);
  /// Demands of `solveLimited` a pose that is as near as any allowed one, but for `slack` of its
  /// reach.
  void requireBestAllowed(const Chain& chain, const Vec2& target, double slack);
  /// Demands the same length and limits, though they may have passed through single precision.
  void requireSameBone(const Bone& before, const Bone& now);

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
