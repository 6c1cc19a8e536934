// What the checks of ragdolls share: lopsided inputs, and scenes with known motions.
#pragma once

#include "grader/engine/checks/scene_check.hpp"
#include "grader/ragdoll/hook_calls.hpp"
#include "grader/ragdoll/playback.hpp"

namespace tumble::ragdoll {

/// In a single call, no ball is further from the origin than this in metres, or faster in m/s.
constexpr double extent = 6;

/// A cosine that is kept a guard's width from ±1 leaves an angle of √(2 guard).
constexpr double guardedAngle = 1.42e-3;

/// For a value that a hook has changed from `before` to remove an error or an overlap. The change
/// may have a typed constant in it, and may stop a millimetre short.
Comparison withSlop(std::string quantity, const Value& actual, const Value& expected,
                    const Value& before);

/// For what a hook should leave alone. It may still pass through single precision.
Comparison unchanged(std::string quantity, const Value& actual, const Value& expected);

/// How far off a unit vector may be after a turn by `angle`, which may have been through degrees.
inline double turnTolerance(double angle) {
  return typedConstant * angle + guardedAngle + negligible;
}

class RagdollCheck : public SceneCheckOf<Hooks> {
 protected:
  static constexpr double g = 9.81;
  /// An error that is small, and yet too large to be taken for zero.
  static constexpr double slight = 4 * negligible;

  /// Away from the origin, moving, not turned, and of a mass other than 1.
  Ball drawBall();
  /// The same, at `offset` from `other` and some three times as heavy.
  Ball drawBallAt(const Ball& other, const Vec3& offset);

  /// A unit vector at `angle` from `axis`, towards `side`.
  static Vec3 leaning(const Vec3& axis, const Vec3& side, double angle) {
    return std::cos(angle) * axis + std::sin(angle) * side;
  }

  /// Demands that two moves are shared by inverse mass, and leave the centre of mass alone.
  void requireShared(const Ball& a, const Ball& b, const Vec3& moveA, const Vec3& moveB);

  /// Demands that a hook has changed neither the velocity nor the rotation.
  void requireOnlyMoved(const Ball& old, const Ball& now);

  /// Where `limitAngle` leaves the child, as seen from its parent.
  Vec3 limited(Ball parent, Ball child, const Joint& joint);
  Vec3 askBend(const Ball& parent, const Ball& child, const Limb& limb);
  /// Demands a unit quaternion that turns `from` into `to`, and gives it.
  Quat requireTurn(const Vec3& from, const Vec3& to);

  /// With no floor, and neither collisions nor limits.
  static Scene bareScene(double dt);
  static std::size_t place(Scene& scene, const Ball& ball);

  /// Demands that no joint is ever out of its range by more than `tolerance`.
  void requireLinks(const Scene& scene, const std::vector<Moment>& run, double tolerance);
};

std::string describe(const Ball& ball);
double angleBetween(const Vec3& a, const Vec3& b);

}  // namespace tumble::ragdoll

#define CHECK(id) TUMBLE_CHECK(RagdollCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(RagdollCheck, id, true)
