// Joints that turn within their limits: one bone, and an arm that tracks a target.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

using LimitsBone = IkCheck;
using LimitsDemo = IkCheck;

TEST_F(LimitsBone, Nearest) {
  for (const double side : {1, -1}) {
    // The forbidden arc is lopsided: the far limit is the nearer one for angles just past ±π.
    const double wide = side * random.between(2.5, 2.8);
    const double narrow = -side * random.between(0.3, 0.6);
    const Bone bone{1, 0, std::min(wide, narrow), std::max(wide, narrow)};
    const double middle = (wide + narrow) / 2 + side * pi;
    for (const auto& [angle, allowed] : {std::pair{side, side},
                                         {side * 3, wide},
                                         {-side, narrow},
                                         {-side * 2.9, wide},
                                         {side - 4 * pi, side},
                                         {wide + 0.03 * side, wide},
                                         {narrow + 0.03 * side, narrow + 0.03 * side},
                                         {turnBetween(0, middle - 0.05 * side), wide},
                                         {turnBetween(0, middle + 0.05 * side), narrow}}) {
      inCase(std::abs(angle) > pi                         ? "the angle needs wrapping"
             : angle == allowed                           ? "the angle is allowed"
             : std::abs(turnBetween(middle, angle)) < 0.1 ? "the two limits are nearly equally far"
             : (angle > 0) != (allowed > 0) ? "the nearer limit is the one across ±π"
             : angle > 0                    ? "the angle is above `upper`"
                                            : "the angle is below `lower`");
      given("the angle {} for a bone within {}", show(angle), show(Vec2(bone.lower, bone.upper)));
      EXPECT_TRUE(
          near("the nearest allowed", solution.nearestAllowed(bone, angle), allowed, wrappedSlack)
              .suspect("plain-clamp", std::clamp(angle, bone.lower, bone.upper)));
    }
  }
}

TEST_F(LimitsBone, Turn) {
  for (const double side : {1, -1}) {
    const double limit = random.between(2.6, 2.9);
    const double start = side * 2.4;
    const Bone limited{1, start, -limit, limit};
    for (const auto& [old, turn, angle] :
         {std::tuple{limited, -side, start - side},
          {limited, side, side * limit},
          {limited, 3 * side, side * limit},
          {limited, 0.01 * side, start + 0.01 * side},
          {Bone{1, start, side > 0 ? -1 : -pi, side > 0 ? pi : 1}, side, side * pi},
          {Bone{1, start}, side, start + side - side * 2 * pi}}) {
      given("a bone at {} within {}, turned by {}", start, show(Vec2(old.lower, old.upper)), turn);
      inCase(old.isFree()            ? "the bone is free"
             : angle == start + turn ? "the turn stays within the limits"
             : turn > 0              ? "the turn meets `upper`"
                                     : "the turn meets `lower`");
      Bone turned = old;
      solution.turnBone(turned, turn);
      requireSameBone(old, turned);
      const double found = turned.angle;
      EXPECT_TRUE(
          near("its angle", found, angle, old.isFree() ? wrappedSlack : angleSlack)
              .suspectIf("free-stops", old.isFree() && std::abs(found - side * pi) < angleSlack)
              .suspect(old.isFree() ? "not-wrapped" : "no-limits", start + turn)
              .suspectIf("jumps-gap", !old.isFree() && found * side < 0));
    }
  }
}

class LimitsTrack : public IkCheck {
 protected:
  /// Calls `track` often enough to turn a joint by `travel`, and demands that the tip has arrived.
  Chain requireArrival(Chain arm, const Vec2& target, double travel) {
    constexpr double maxTurn = 0.1;
    given("{}; tracking {} by {} rad a call", describe(arm), show(target), maxTurn);
    const Chain start = arm;
    for (int call = 0; call < travel / maxTurn + 1; ++call) {
      const Chain next = tracked(arm, target, maxTurn);
      requireWithinLimits(next);
      for (std::size_t i = 0; i < 2; ++i) {
        const double from = arm.bones[i].angle;
        const double turn = arm.bones[i].isFree() ? turnBetween(from, next.bones[i].angle)
                                                  : next.bones[i].angle - from;
        inCase(turn > 0 ? "a joint turns anticlockwise" : "a joint turns clockwise");
        EXPECT_TRUE(atMost(fmt::format("the turn of joint {} in one call", i),
                           std::abs(turnBetween(arm.bones[i].angle, next.bones[i].angle)),
                           maxTurn + turnSlack + negligible)
                        .suspectIf("too-fast", true));
      }
      arm = next;
    }
    const Bone& shoulder = arm.bones[0];
    inCase("");
    const double moved = shoulder.angle - start.bones[0].angle;
    const bool atLimit = !shoulder.isFree() && shoulder.angle > shoulder.upper - hintSlack;
    const bool wentBack = std::abs(start.bones[0].angle) > 2 && moved < -0.5 && moved > -2;
    const bool opened = std::abs(arm.bones[1].angle) < hintSlack && start.bones[1].angle != 0;
    EXPECT_TRUE(near(fmt::format("the tip, after time to turn by {} rad", show(travel)), tipOf(arm),
                     target, wrappedSlack * arm.reach())
                    .suspectIf("stuck-at-limit", atLimit && travel > pi)
                    .suspectIf("long-way", shoulder.isFree() && wentBack)
                    .suspectIf("bend-kept", arm.bend == start.bend && opened));
    return arm;
  }
};

TEST_F(LimitsTrack, Rate) {
  // From 2.8 to −2.8 rad, a free shoulder goes the short way and a limited one the long way.
  Chain arm = drawChain(2);
  arm = posed(arm, 2.8, random.between(0.8, 1.2));
  arm.bones[1].lower = 0;
  const Vec2 target = tipOf(posed(arm, -2.8, 1.5));
  requireArrival(arm, target, 0.8);
  arm.bones[0].lower = -3;
  arm.bones[0].upper = 3;
  requireArrival(arm, target, 5.6);

  // Each joint turns as far as it may, whatever the other has left to do.
  arm.heading = 0;
  const double maxTurn = random.between(0.35, 0.45);
  for (const Vec2& gaps : {Vec2(1, -0.6), Vec2(-0.9, 0.3), Vec2(0.3, 0.8), Vec2(0.03, -0.03)}) {
    const Chain start = posed(arm, 0.2 - gaps[0], 1.3 - gaps[1]);
    const Vec2 goal = tipOf(posed(arm, 0.2, 1.3));
    given("{}; tracking {} by {} rad a call", describe(start), show(goal), show(maxTurn));
    const Chain next = tracked(start, goal, maxTurn);
    for (std::size_t i = 0; i < 2; ++i) {
      const double gap = gaps[static_cast<Eigen::Index>(i)];
      inCase(std::abs(gap) < maxTurn ? "the pose is within `maxTurn`"
             : gap > 0               ? "a joint has far to turn anticlockwise"
                                     : "a joint has far to turn clockwise");
      // The shorter bone is a quarter of the reach or more, so a miss that a solver is allowed may
      // be four times as large an angle.
      EXPECT_TRUE(near(fmt::format("the turn of joint {}", i),
                       next.bones[i].angle - start.bones[i].angle,
                       std::clamp(gap, -maxTurn, maxTurn),
                       std::abs(gap) < maxTurn ? 4 * angleSlack : angleSlack));
    }
  }

  inCase("");
  // A free elbow goes the short way too, which is here through the folded pose.
  arm.bones[1] = {arm.bones[1].length, -2.7};
  arm.bones[0].angle = 0.2;
  const Vec2 goal = tipOf(posed(arm, 0.2, 2.5));
  given("{}; tracking {} by {} rad a call", describe(arm), show(goal), show(maxTurn));
  const double elbow = tracked(arm, goal, maxTurn).bones[1].angle;
  EXPECT_TRUE(near("the elbow's turn", turnBetween(-2.7, elbow), -maxTurn, wrappedSlack)
                  .suspect("long-way", maxTurn));
}

TEST_F(LimitsTrack, Bend) {
  for (const Bend bend : {Bend::Anticlockwise, Bend::Clockwise}) {
    const double sign = signOf(bend);
    const Chain arm = posed(drawLimitedArm(bend), 0.2, 0.4 * sign);
    const Chain kept = requireArrival(arm, tipOf(posed(arm, -0.3 * sign, sign)), 1.5);
    EXPECT_TRUE(holds(kept.bend == bend && kept.bones[1].angle * sign > 0,
                      "both bends reach this target, but the arm has changed its own")
                    .suspectIf("no-margin", true));
    // With the shoulder near its limit, only the other bend reaches further round.
    const double edge = (sign > 0 ? arm.bones[0].lower : arm.bones[0].upper) + 0.05 * sign;
    const Chain changed = requireArrival(arm, tipOf(posed(arm, edge, -sign)), 2.5);
    EXPECT_TRUE(
        holds(changed.bend == opposite(bend), "the elbow has changed sides, but `bend` has not"));
    const Vec2 target = tipOf(posed(arm, edge, -sign));
    given("{}; tracking {}, which only the other bend reaches, by 7 rad a call", describe(arm),
          show(target));
    const Chain flipped = tracked(arm, target, 7);
    EXPECT_TRUE(near("the tip after the call that changes the bend", tipOf(flipped), target,
                     wrappedSlack * arm.reach())
                    .suspectIf("turns-late",
                               flipped.bend != bend && flipped.bones[1].angle * sign > -hintSlack));
  }
}

// As the target passes behind the shoulder, the best pose jumps from one limit to the other.
TEST_F(LimitsDemo, Sweep) {
  Chain arm = posed(drawChain(2), 0, 0);
  arm.bones[0].lower = -0.6 * pi;
  arm.bones[0].upper = 0.5 * pi;
  arm.bones[1].lower = -0.5 * pi;
  arm.bones[1].upper = 0.75 * pi;
  const Vec2 orbit = random.between(0.8, 0.9) * arm.reach() * unitAt(arm.heading);
  const Target target{{Vec3(0, arm.root.x(), arm.root.y())}, orbit, pi / 3};
  const Rig rig{arm, Solver::Track};
  const Scene scene = sceneOf(rig, target);
  given("{}, whose target goes once round it", describe(arm));
  const double dt = scene.staging.dt;
  const std::vector<Moment> run = simulate(scene, 6, dt);
  for (const Moment& at : run)
    plot("the shoulder's rate (rad/s)", at.time, at[1].angularVelocity.z(), 0, rig.turnRate);
  for (const Moment& at : run) {
    const double shoulder = at[1].angularVelocity.z();
    EXPECT_TRUE(atMost(fmt::format("the faster joint's rate at {:.2f} s", at.time),
                       std::max(std::abs(shoulder), std::abs(at[2].angularVelocity.z() - shoulder)),
                       rig.turnRate + wrappedSlack / dt));
    requireWithinLimits(posed(arm, turnBetween(arm.heading, headingOf(at[1].rotation)),
                              turnBetween(headingOf(at[1].rotation), headingOf(at[2].rotation))));
  }
  // By then the target has been within reach of either bend for longer than a joint needs to get
  // there.
  for (const std::size_t step : {scene.stepAt(0.7) - 1, run.size() - 1}) {
    EXPECT_TRUE(near(fmt::format("the tip at {:.2f} s", run[step].time),
                     pointOf(scene, run[step], 2, 1), target.at(run[step].time),
                     wrappedSlack * arm.reach()));
  }
}

}  // namespace
}  // namespace tumble::ik
