// What the checks of inverse kinematics share. Most targets are the tip of a pose that is drawn
// first.
#pragma once

#include "grader/engine/checks/scene_check.hpp"
#include "grader/ik/hook_calls.hpp"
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

class IkCheck : public SceneCheckOf<Hooks> {
 protected:
  /// Of unequal free bones, at angles that are not 0. If `placed`, so are its root and heading. No
  /// bone heads beyond ±3 rad, so that its joints are where they should be even with a typed π.
  Chain drawChain(std::size_t bones, bool placed = true);
  /// Two bones with limits, straight.
  Chain drawLimitedArm(Bend bend);

  /// Each gives the chain as its hook leaves it, and demands that only its angles have changed, and
  /// for `track` its bend.
  Chain aimed(const Chain& chain, std::size_t index, const Vec2& target, double damping);
  Chain tracked(const Chain& chain, const Vec2& target, double maxTurn);
  Chain descended(const Chain& chain, const Vec2& target, const Descent& descent);

  using TwoBoneSolver = void (Hooks::*)(Chain&, const Vec2&);
  /// The same for a solver of two bones, which must leave finite angles with the chain's bend.
  Chain solved(TwoBoneSolver hook, const Chain& chain, const Vec2& target);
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
  Chain after(const Chain& before, const std::function<void(Chain&)>& hook, bool mayRebend = false);
};

}  // namespace tumble::ik

#define CHECK(id) TUMBLE_CHECK(IkCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(IkCheck, id, true)
