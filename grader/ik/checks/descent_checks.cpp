// The part `ccd`.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

/// A target that joint `index` has to turn by `turn` to face.
Vec2 targetAt(const Chain& chain, std::size_t index, double turn) {
  const Vec2 pivot = tipOf(chain, index);
  return pivot + Eigen::Rotation2Dd(turn) * (0.8 * (tipOf(chain) - pivot));
}

class AimCheck : public IkCheck {
 public:
  using IkCheck::IkCheck;

 protected:
  void requireAim(const Chain& chain, std::size_t index, double turn, double damping) {
    const Vec2 target = targetAt(chain, index, turn);
    given("joint {} of {}; aimed at {} with damping {}", index, describe(chain), show(target),
          show(damping));
    const Chain pose = after("aimJoint", chain, index, target, damping);
    const Bone& bone = chain.bones[index];
    const double room = turn > 0 ? bone.upper - bone.angle : bone.angle - bone.lower;
    const double made =
        std::copysign(std::min(damping * std::abs(turn), bone.isFree() ? pi : room), turn);
    const Vec2 pivot = tipOf(chain, index);
    const double ownTurn =
        turnBetween(angleOf(tipOf(chain, index + 1) - pivot), angleOf(target - pivot));
    requireWithinLimits(pose);
    REQUIRE(near("its turn", turnBetween(bone.angle, pose.bones[index].angle), made, angleSlack)
                .suspect("sign", -damping * turn)
                .suspect("no-damping", turn)
                .suspect("long-way", turnBetween(0, damping * (turn - std::copysign(2 * pi, turn))))
                .suspect("aims-bone", damping * ownTurn));
    for (std::size_t other = 0; other < chain.bones.size(); ++other) {
      if (other == index) continue;
      REQUIRE(near(fmt::format("the angle of bone {}", other), pose.bones[other].angle,
                   chain.bones[other].angle, angleSlack));
    }
  }
};

TUMBLE_CHECK(AimCheck, "ccd.joint.aim", false) {
  const Chain chain = drawChain(4);
  for (const std::size_t index : {2U, 0U, 3U}) {
    requireAim(chain, index, (index == 0 ? -1 : 1) * random.between(0.5, 2), 1);
  }
}

TUMBLE_CHECK(AimCheck, "ccd.joint.damping", false) {
  Chain chain = drawChain(3);
  // In the second and third case the turn takes the tip across the direction ±π.
  for (const auto& [facing, turn] : {std::pair{0.2, 0.9}, {2.8, 1.1}, {-2.9, -0.8}}) {
    chain.heading += turnBetween(angleOf(tipOf(chain) - tipOf(chain, 1)), facing);
    requireAim(chain, 1, turn, random.between(0.2, 0.4));
  }
}

TUMBLE_CHECK(AimCheck, "ccd.joint.limits", false) {
  Chain chain = drawChain(3);
  chain.bones[2] = {1, 0.1, -random.between(0.3, 0.5), random.between(0.6, 0.8)};
  for (const double turn : {0.2, 1.3, -1.1}) requireAim(chain, 2, turn, 1);
}

// The last bone turns first, so it sees the chain as it was. The first turns last, so with no
// damping it leaves the tip on the ray from the root to the target.
CHECK("ccd.solve.sweep") {
  for (const double damping : {1.0, random.between(0.3, 0.6)}) {
    const Chain chain = drawChain(4);
    const double turn = random.between(1.5, 2.2);
    const Vec2 target = targetAt(chain, 3, turn);
    given("one sweep over {}; towards {} with damping {}", describe(chain), show(target),
          show(damping));
    const Chain pose = after<std::size_t>("solveCcd", chain, target, Descent{damping, 1, 1e-9});
    REQUIRE(exactly("the number of sweeps", static_cast<double>(sweepsMade), 1)
                .suspect("extra-sweep", 2));
    const auto isAimedFrom = [&](std::size_t index) {
      const Vec2 pivot = tipOf(pose, index);
      return std::abs(turnBetween(angleOf(tipOf(pose) - pivot), angleOf(target - pivot))) <
             angleSlack;
    };
    REQUIRE(near("the last bone's turn", turnBetween(chain.bones[3].angle, pose.bones[3].angle),
                 damping * turn, angleSlack)
                .suspect("no-damping", turn)
                .suspectIf("sweep-order", isAimedFrom(3)));
    if (damping < 1) continue;
    REQUIRE(holds(isAimedFrom(0), "as seen from the root, the tip does not point at the target")
                .suspectIf("root-skipped", pose.bones[0].angle == chain.bones[0].angle));
  }
}

CHECK("ccd.solve.stop") {
  const Chain chain = drawChain(5);
  const Vec2 target =
      chain.root + 0.5 * chain.reach() * unitAt(chain.heading + random.between(1, 2));
  Descent descent{0.5, 1000, 0.003};
  given("{}; towards {} with damping 0.5 and tolerance 0.003", describe(chain), show(target));
  const Chain pose = after<std::size_t>("solveCcd", chain, target, descent);
  REQUIRE(atMost("the tip's distance from the target", (tipOf(pose) - target).norm(),
                 descent.tolerance + angleSlack * chain.reach()));
  REQUIRE(holds(sweepsMade > 0 && sweepsMade < descent.maxSweeps,
                fmt::format("it says that it made {} sweeps of 1000", sweepsMade))
              .suspectIf("no-stop", sweepsMade == descent.maxSweeps));
  descent.maxSweeps = sweepsMade - 1;
  const Chain earlier = after<std::size_t>("solveCcd", chain, target, descent);
  REQUIRE(atLeast("its distance when one sweep less is allowed", (tipOf(earlier) - target).norm(),
                  descent.tolerance - angleSlack * chain.reach())
              .suspectIf("extra-sweep", sweepsMade == descent.maxSweeps + 1));
  after<std::size_t>("solveCcd", chain, tipOf(chain), Descent{});
  REQUIRE(exactly("the sweeps that it makes for a target at its tip",
                  static_cast<double>(sweepsMade), 0)
              .suspectIf("no-stop", true));
}

MOTION_CHECK("ccd.demo.follow") {
  Chain chain = drawChain(6);
  for (Bone& bone : chain.bones) bone = {bone.length / 3, std::abs(bone.angle)};
  // The circle is well within reach. The bones are free, since limits can trap the method.
  const Vec2 centre = chain.root + 0.6 * chain.reach() * unitAt(chain.heading + 1.8);
  const Target target{{Vec3(0, centre.x(), centre.y())}, Vec2(0.15 * chain.reach(), 0), pi};
  const Rig rig{.chain = chain, .solver = Solver::Ccd, .descent = {0.4, 500, 0.002}};
  const Scene scene = sceneOf(rig, target);
  given("a chain of six bones, whose target circles within its reach");
  const std::vector<Moment> run = simulate(scene, 2, 0.04);
  const auto miss = [&](const Moment& at) {
    return (pointOf(scene, at, 6, 1) - target.at(at.time)).norm();
  };
  REQUIRE(steady(run, "the tip's distance from the target (m)", miss, 0,
                 rig.descent.tolerance + angleSlack * chain.reach()));
}

}  // namespace
}  // namespace tumble::ik
