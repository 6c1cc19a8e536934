// The parts `analytic` and `limits`.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

class ReachCheck : public IkCheck {
 public:
  using IkCheck::IkCheck;

 protected:
  /// Demands that a solver gets back to the tip of a pose, once with each bone the longer.
  void requireReach(const std::string& hook, Chain arm, double shoulder) {
    for (int order = 0; order < 2; ++order) {
      const double elbow =
          signOf(arm.bend) * (arm.bones[1].isFree() ? random.between(1.8, 2.6) : 1);
      const Vec2 target = tipOf(posed(arm, shoulder, elbow));
      const Chain pose = solved(hook, arm, target);
      requireWithinLimits(pose);
      const auto is = [](double a, double b) { return std::abs(turnBetween(a, b)) < 1e-6; };
      const double first = pose.bones[0].angle;
      REQUIRE(near("the tip", tipOf(pose), target, slackOfReach * arm.reach())
                  .suspectIf("interior-angle", is(pose.bones[1].angle, pi - elbow))
                  .suspectIf("no-heading", arm.heading != 0 && is(first, shoulder + arm.heading))
                  .suspectIf("equal-bones",
                             is(arm.heading + first + elbow / 2, angleOf(target - arm.root))));
      std::swap(arm.bones[0].length, arm.bones[1].length);
    }
  }

  /// The target is `share` times as far as the border of the ring that the arm can reach.
  void requireBorder(double share) {
    Chain arm = drawChain(2, false);
    for (int order = 0; order < 2; ++order) {
      const Vec2 direction = unitAt(random.between(0.3, 2.8));
      const double border =
          share > 1 ? arm.reach() : std::abs(arm.bones[0].length - arm.bones[1].length);
      REQUIRE(near("the tip", tipOf(solved("solveTwoLink", arm, share * border * direction)),
                   border * direction, slackOfReach * arm.reach()));
      std::swap(arm.bones[0].length, arm.bones[1].length);
    }
  }
};

TUMBLE_CHECK(ReachCheck, "analytic.solve.reach", false) {
  for (const double shoulder : {random.between(0.1, 0.4), -random.between(2, 2.8)}) {
    requireReach("solveTwoLink", drawChain(2, false), shoulder);
  }
}

TUMBLE_CHECK(ReachCheck, "analytic.solve.bends", false) {
  for (const Bend bend : {Bend::Clockwise, Bend::Anticlockwise}) {
    Chain arm = drawChain(2, false);
    arm.bend = bend;
    requireReach("solveTwoLink", arm, random.between(-0.4, 0.4));
  }
}

TUMBLE_CHECK(ReachCheck, "analytic.solve.placed", false) {
  for (const double shoulder : {0.3, 2.9, -2.9}) {
    Chain arm = drawChain(2);
    arm.heading = std::copysign(arm.heading, shoulder);
    requireReach("solveTwoLink", arm, shoulder);
  }
}

TUMBLE_CHECK(ReachCheck, "analytic.solve.far", false) {
  requireBorder(random.between(1.1, 2));
}

TUMBLE_CHECK(ReachCheck, "analytic.solve.near", false) {
  requireBorder(random.between(0.3, 0.8));
}

// The nearest point of a ring is at the target's own distance, or on the nearer border.
MOTION_CHECK("analytic.demo.circle") {
  const Chain arm = drawChain(2);
  const double hole = arm.bones[0].length - arm.bones[1].length;
  const Vec2 out = unitAt(random.between(-3, 3));
  const Vec2 centre = arm.root + (0.6 * arm.reach() + hole / 2) * out;
  const Target target{{Vec3(0, centre.x(), centre.y())}, 0.6 * arm.reach() * out, pi / 2};
  Scene scene = sceneOf({arm, Solver::TwoLink}, target);
  scene.addRig("hand", {.chain = drawChain(1), .attached = true}, {0.96F, 0.74F, 0.2F});
  given("{}, whose target circles from too far to too near", describe(arm));
  const auto nearest = [=](double t) -> Vec2 {
    const Vec2 offset = target.at(t) - arm.root;
    return arm.root + std::clamp(offset.norm(), hole, arm.reach()) * offset.normalized();
  };
  const std::vector<Moment> run = simulate(scene, 4, 0.04);
  ghost([=](double t) { return ghostBall(inSpace(nearest(t)), 0.05); });
  const auto miss = [&](const Moment& at) {
    return (pointOf(scene, at, 3, 0) - nearest(at.time)).norm();
  };
  REQUIRE(steady(run, "the wrist's distance from its best place (m)", miss, 0,
                 slackOfReach * arm.reach()));
}

CHECK("limits.bone.nearest") {
  for (const double side : {1, -1}) {
    // The forbidden arc is lopsided: the far limit is the nearer one for angles just past ±π.
    const double wide = side * random.between(2.5, 2.8);
    const double narrow = -side * random.between(0.3, 0.6);
    const Bone bone{1, 0, std::min(wide, narrow), std::max(wide, narrow)};
    for (const auto& [angle, allowed] : {std::pair{side, side},
                                         {side * 3, wide},
                                         {-side, narrow},
                                         {-side * 2.9, wide},
                                         {side - 4 * pi, side}}) {
      given("the angle {} for a bone within {}", show(angle), show(Vec2(bone.lower, bone.upper)));
      REQUIRE(near("the nearest allowed", solution.call<double>("nearestAllowed", bone, angle),
                   allowed, angleSlack)
                  .suspect("plain-clamp", std::clamp(angle, bone.lower, bone.upper)));
    }
  }
}

CHECK("limits.bone.turn") {
  for (const double side : {1, -1}) {
    const double limit = random.between(2.6, 2.9);
    const double start = side * 2.4;
    const Bone limited{1, start, -limit, limit};
    for (const auto& [old, turn, angle] : {std::tuple{limited, -side, start - side},
                                           {limited, side, side * limit},
                                           {Bone{1, start}, side, start + side - side * 2 * pi}}) {
      given("a bone at {} within {}, turned by {}", start, show(Vec2(old.lower, old.upper)), turn);
      const double found = solution.call<Bone>("turnBone", old, turn).angle;
      REQUIRE(near("its angle", found, angle, angleSlack)
                  .suspect("free-stops", side * pi)
                  .suspect(old.isFree() ? "not-wrapped" : "no-limits", start + turn)
                  .suspectIf("jumps-gap", !old.isFree() && found * side < 0));
    }
  }
}

TUMBLE_CHECK(ReachCheck, "limits.solve.inside", false) {
  for (const Bend bend : {Bend::Anticlockwise, Bend::Clockwise}) {
    const Chain arm = drawLimitedArm(bend);
    requireReach("solveLimited", arm, random.between(-1, 1));
  }
}

CHECK("limits.solve.nearest") {
  for (const Bend bend : {Bend::Anticlockwise, Bend::Clockwise}) {
    const Chain arm = drawLimitedArm(bend);
    const double sign = signOf(bend);
    // Beyond each of the shoulder's limits, and then beyond the elbow's.
    requireBestAllowed(arm, tipOf(posed(arm, arm.bones[0].upper + 0.25, 0.7 * sign)));
    requireBestAllowed(arm, tipOf(posed(arm, arm.bones[0].lower - 0.25, 0.7 * sign)));
    requireBestAllowed(arm, tipOf(posed(arm, random.between(-0.5, 0.5), 2.7 * sign)));
  }
}

class TrackCheck : public IkCheck {
 public:
  using IkCheck::IkCheck;

 protected:
  /// Calls `track` often enough to turn a joint by `travel`, and demands that the tip has arrived.
  Chain requireArrival(Chain arm, const Vec2& target, double travel) {
    constexpr double maxTurn = 0.1;
    given("{}; tracking {} by {} rad a call", describe(arm), show(target), maxTurn);
    const Chain start = arm;
    for (int call = 0; call < travel / maxTurn + 1; ++call) {
      const Chain next = after("track", arm, target, maxTurn);
      requireWithinLimits(next);
      for (std::size_t i = 0; i < 2; ++i) {
        REQUIRE(atMost(fmt::format("the turn of joint {} in one call", i),
                       std::abs(turnBetween(arm.bones[i].angle, next.bones[i].angle)),
                       maxTurn + angleSlack)
                    .suspectIf("too-fast", true));
      }
      arm = next;
    }
    const Bone& shoulder = arm.bones[0];
    const double moved = shoulder.angle - start.bones[0].angle;
    REQUIRE(near(fmt::format("the tip, after time to turn by {} rad", show(travel)), tipOf(arm),
                 target, slackOfReach * arm.reach())
                .suspectIf("stuck-at-limit",
                           !shoulder.isFree() && shoulder.angle == shoulder.upper && travel > pi)
                .suspectIf("long-way", shoulder.isFree() && std::abs(start.bones[0].angle) > 2 &&
                                           moved < -0.5 && moved > -2)
                .suspectIf("bend-kept", arm.bend == start.bend && arm.bones[1].angle == 0 &&
                                            start.bones[1].angle != 0));
    return arm;
  }
};

TUMBLE_CHECK(TrackCheck, "limits.track.rate", false) {
  // From 2.8 to −2.8 rad, a free shoulder goes the short way and a limited one the long way.
  Chain arm = posed(drawChain(2), 2.8, random.between(0.8, 1.2));
  arm.bones[1].lower = 0;
  const Vec2 target = tipOf(posed(arm, -2.8, 1.5));
  requireArrival(arm, target, 0.8);
  arm.bones[0].lower = -3;
  arm.bones[0].upper = 3;
  requireArrival(arm, target, 5.6);
}

TUMBLE_CHECK(TrackCheck, "limits.track.bend", false) {
  for (const Bend bend : {Bend::Anticlockwise, Bend::Clockwise}) {
    const double sign = signOf(bend);
    const Chain arm = posed(drawLimitedArm(bend), 0.2, 0.4 * sign);
    const Chain kept = requireArrival(arm, tipOf(posed(arm, -0.3 * sign, sign)), 1.5);
    REQUIRE(holds(kept.bend == bend && kept.bones[1].angle * sign > 0,
                  "both bends reach this target, but the arm has changed its own")
                .suspectIf("no-margin", true));
    // With the shoulder near its limit, only the other bend reaches further round.
    const double edge = (sign > 0 ? arm.bones[0].lower : arm.bones[0].upper) + 0.05 * sign;
    const Chain changed = requireArrival(arm, tipOf(posed(arm, edge, -sign)), 2.5);
    REQUIRE(
        holds(changed.bend == opposite(bend), "the elbow has changed sides, but `bend` has not"));
  }
}

// As the target passes behind the shoulder, the best pose jumps from one limit to the other.
MOTION_CHECK("limits.demo.sweep") {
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
    REQUIRE(atMost(fmt::format("the faster joint's rate at {:.2f} s", at.time),
                   std::max(std::abs(shoulder), std::abs(at[2].angularVelocity.z() - shoulder)),
                   rig.turnRate + angleSlack / dt));
    requireWithinLimits(posed(arm, turnBetween(arm.heading, headingOf(at[1].rotation)),
                              turnBetween(headingOf(at[1].rotation), headingOf(at[2].rotation))));
  }
  // By then the target has been within reach of either bend for longer than a joint needs to get
  // there.
  for (const std::size_t step : {scene.stepAt(0.7) - 1, run.size() - 1}) {
    REQUIRE(near(fmt::format("the tip at {:.2f} s", run[step].time),
                 pointOf(scene, run[step], 2, 1), target.at(run[step].time),
                 slackOfReach * arm.reach()));
  }
}

}  // namespace
}  // namespace tumble::ik
