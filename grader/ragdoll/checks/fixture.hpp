// What the checks of ragdolls share: lopsided inputs, and scenes with known motions.
#pragma once

#include "generated/ragdoll/hook_calls.hpp"
#include "grader/engine/checks/scene_check.hpp"
#include "grader/ragdoll/playback.hpp"

namespace tumble::ragdoll {

/// In a single call, no ball is further from the origin than this in metres, or faster in m/s.
constexpr double extent = 6;

/// A cosine that is kept a guard's width from ±1 leaves an angle of √(2 guard).
constexpr double guardedAngle = 1.42e-3;

/// For a value that a hook has changed from `before` to remove an error or an overlap. The change
/// may have a typed constant in it, and may stop a millimetre short.
inline Comparison withSlop(std::string quantity, const Value& actual, const Value& expected,
                           const Value& before) {
  return near(std::move(quantity), actual, expected,
              typedConstant * expected.distanceTo(before) + negligible + roundingOf(2 * extent));
}

/// For what a hook should leave alone. It may still pass through single precision.
inline Comparison unchanged(std::string quantity, const Value& actual, const Value& expected) {
  return near(std::move(quantity), actual, expected, roundingOf(extent));
}

/// How far off a unit vector may be after a turn by `angle`, which may have been through degrees.
inline double turnTolerance(double angle) {
  return typedConstant * angle + guardedAngle + negligible;
}

inline std::string describe(const Ball& ball) {
  const bool turned = ball.rotation.w() != 1;
  return fmt::format("{} at {}{}", ball.driven ? "a driven ball" : show(ball.mass) + " kg",
                     show(ball.position), turned ? " with rotation " + show(ball.rotation) : "");
}

inline double angleBetween(const Vec3& a, const Vec3& b) {
  return std::atan2(a.cross(b).norm(), a.dot(b));
}

class RagdollCheck : public SceneCheckOf<Hooks> {
 protected:
  static constexpr double g = 9.81;
  /// An error that is small, and yet too large to be taken for zero.
  static constexpr double slight = 4 * negligible;

  /// Away from the origin, moving, not turned, and of a mass other than 1.
  Ball drawBall() {
    return {.position = random.vector(0.5, 2),
            .velocity = random.vector(0.5, 2),
            .mass = random.between(1.5, 3),
            .radius = random.between(0.1, 0.2)};
  }

  /// The same, at `offset` from `other` and some three times as heavy.
  Ball drawBallAt(const Ball& other, const Vec3& offset) {
    return {.position = other.position + offset,
            .velocity = random.vector(0.5, 2),
            .mass = other.mass * random.between(2, 4),
            .radius = random.between(0.25, 0.4)};
  }

  /// A unit vector at `angle` from `axis`, towards `side`.
  static Vec3 leaning(const Vec3& axis, const Vec3& side, double angle) {
    return std::cos(angle) * axis + std::sin(angle) * side;
  }

  /// Demands that two moves are shared by inverse mass, and leave the centre of mass alone.
  void requireShared(const Ball& a, const Ball& b, const Vec3& moveA, const Vec3& moveB) {
    const double share = a.driven ? 0 : b.driven ? 1 : b.mass / (a.mass + b.mass);
    const double found = moveA.norm() / (moveA.norm() + moveB.norm());
    inCase(a.driven   ? "the first ball is driven"
           : b.driven ? "the second ball is driven"
                      : "neither ball is driven");
    EXPECT_TRUE(near("the first one's share of the two moves", found, share, typedConstant)
                    .suspect("equal-shares", 0.5)
                    .suspect("shares-swapped", 1 - share)
                    .suspectIf("one-ball", found < negligible || found > 1 - negligible));
    EXPECT_TRUE(near("the move of their centre of mass", (1 - share) * moveA + share * moveB,
                     Vec3(0, 0, 0), typedConstant * (moveA - moveB).norm() + roundingOf(extent)));
  }

  /// For a `change` of a less b that the two should share: says so if just one has its part of it.
  void noteShares(const std::string& ofA, const std::string& ofB, double shareOfA,
                  const Vec3& changeA, const Vec3& changeB, const Vec3& change) {
    const Comparison first = withSlop(ofA, changeA, shareOfA * change, Vec3(0, 0, 0));
    const Comparison second = withSlop(ofB, changeB, (shareOfA - 1) * change, Vec3(0, 0, 0));
    if (first.passed() == second.passed() && !first.passed()) return;
    note(first);
    note(second);
  }

  /// Demands that a hook has changed neither the velocity nor the rotation.
  void requireOnlyMoved(const Ball& old, const Ball& now) {
    EXPECT_TRUE(unchanged("a velocity, which should stay as it is", now.velocity, old.velocity));
    EXPECT_TRUE(unchanged("a rotation, which should stay as it is", now.rotation.toRotationMatrix(),
                          old.rotation.toRotationMatrix()));
  }

  /// Where `limitAngle` leaves the child, as seen from its parent.
  Vec3 limited(Ball parent, Ball child, const Joint& joint) {
    given("{} and its child, {}, with the rest direction {} and a limit of {} rad",
          describe(parent), describe(child), show(joint.rest), show(joint.limit));
    solution.limitAngle(parent, child, joint);
    return child.position - parent.position;
  }

  Vec3 askBend(const Ball& parent, const Ball& child, const Limb& limb) {
    given("bones of {} and {} from the socket {} on {} to {}, with the pole {}", show(limb.upper),
          show(limb.lower), show(limb.socket), describe(parent), show(child.position),
          show(limb.pole));
    return solution.bendOfLimb(parent, child, limb);
  }

  /// Demands a unit quaternion that turns `from` into `to`, and gives it.
  Quat requireTurn(const Vec3& from, const Vec3& to) {
    given("shortestTurn from {} to {}", show(from), show(to));
    Quat turn = solution.shortestTurn(from, to);
    const double angle = angleBetween(from, to);
    inCase(angle == 0     ? "the two are equal"
           : angle > 3.14 ? fmt::format("the two are opposite, and {} the x axis",
                                        from.x() == 0 ? "across" : "along")
           : angle > 3    ? "the two are nearly opposite"
           : angle < 0.1  ? "the two are nearly equal"
                          : "the two are far from parallel");
    EXPECT_TRUE(closely("the quaternion's length", turn.norm(), 1).suspectIfNan("zero-division"));
    note(near("the angle of your turn", Eigen::AngleAxisd(turn).angle(), angle,
              turnTolerance(angle)));
    if (angle > 3.14)
      note(near("the part of your turn's axis that is along `from`", std::abs(turn.vec().dot(from)),
                0, negligible));
    EXPECT_TRUE(
        near("where it takes the first", turn * from, to, turnTolerance(angleBetween(from, to)))
            .suspectIf(
                "quaternion-order",
                (Quat(turn.z(), turn.w(), turn.x(), turn.y()) * from - to).norm() < negligible &&
                    angle < 3.14)
            .suspect("inverse-rotation", 2 * from.dot(to) * from - to)
            .suspectIf("double-angle",
                       angle < 3.14 && (turn * from - (2 * from.dot(to) * to - from)).norm() <=
                                           turnTolerance(angle)));
    return turn;
  }

  /// With no floor, and neither collisions nor limits.
  static Scene bareScene(double dt) {
    Scene scene;
    scene.staging.dt = dt;
    scene.settings.collisions = scene.settings.joints = false;
    return scene;
  }

  static std::size_t place(Scene& scene, const Ball& ball) {
    return scene.add(fmt::format("ball {}", scene.balls.size()), ball, {0.2F, 0.52F, 0.85F});
  }

  /// Demands that no joint is ever out of its range by more than `tolerance`.
  void requireLinks(const Scene& scene, const std::vector<Moment>& run, double tolerance) {
    const auto worstError = [&](const Moment& at) { return worstLinkError(scene, at.motions); };
    EXPECT_TRUE(steady(run, "largest error of a link (m)", worstError, 0, tolerance));
  }
};

}  // namespace tumble::ragdoll

#define CHECK(id) TUMBLE_CHECK(RagdollCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(RagdollCheck, id, true)
