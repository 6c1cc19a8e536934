// The part `ccd`.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

using CcdDemo = IkCheck;

/// A target that joint `index` has to turn by `turn` to face.
Vec2 targetAt(const Chain& chain, std::size_t index, double turn) {
  const Vec2 pivot = tipOf(chain, index);
  return pivot + Eigen::Rotation2Dd(turn) * (0.8 * (tipOf(chain) - pivot));
}

class CcdJoint : public IkCheck {
 protected:
  void requireAim(const Chain& chain, std::size_t index, double turn, double damping) {
    const Vec2 target = targetAt(chain, index, turn);
    given("joint {} of {}; aimed at {} with damping {}", index, describe(chain), show(target),
          show(damping));
    const auto aim = [&](Chain& now) { solution.aimJoint(now, index, target, damping); };
    const Chain pose = after(chain, aim);
    const Bone& bone = chain.bones[index];
    const double room = turn > 0 ? bone.upper - bone.angle : bone.angle - bone.lower;
    const double made =
        std::copysign(std::min(damping * std::abs(turn), bone.isFree() ? pi : room), turn);
    const double facing = angleOf(tipOf(chain) - tipOf(chain, index));
    inCase(std::abs(made) < damping * std::abs(turn) ? "the bone meets a limit"
           : std::abs(facing + turn) > pi ? "the turn takes the tip across the direction ±π"
           : turn > 0                     ? "a plain anticlockwise turn is due"
                                          : "a plain clockwise turn is due");
    const Vec2 pivot = tipOf(chain, index);
    const double ownTurn =
        turnBetween(angleOf(tipOf(chain, index + 1) - pivot), angleOf(target - pivot));
    const auto turnsBy = [&](double angle) {
      return std::abs(turnBetween(bone.angle + angle, pose.bones[index].angle)) < wrappedSlack;
    };
    requireWithinLimits(pose);
    EXPECT_TRUE(
        near("its turn", turnBetween(bone.angle, pose.bones[index].angle), made, wrappedSlack)
            .suspectIf("long-way", turnsBy(damping * (turn - std::copysign(2 * pi, turn))))
            .suspectIf("aims-bone", turnsBy(damping * ownTurn)));
    for (std::size_t other = 0; other < chain.bones.size(); ++other) {
      if (other == index) continue;
      EXPECT_TRUE(near(fmt::format("the angle of bone {}, which should stay as it is", other),
                       pose.bones[other].angle, chain.bones[other].angle, roundingOf(pi)));
    }
  }
};

TEST_F(CcdJoint, Aim) {
  const Chain chain = drawChain(4);
  for (const std::size_t index : {2U, 0U, 3U}) {
    requireAim(chain, index, (index == 0 ? -1 : 1) * random.between(0.5, 2), 1);
  }
  requireAim(chain, 1, 0.03, 1);
}

TEST_F(CcdJoint, Damping) {
  Chain chain = drawChain(3);
  // In the second and third case the turn takes the tip across the direction ±π.
  for (const auto& [facing, turn] : {std::pair{0.2, 0.9}, {2.8, 1.1}, {-2.9, -0.8}}) {
    chain.heading = turnBetween(angleOf(tipOf(chain) - tipOf(chain, 1)), chain.heading + facing);
    requireAim(chain, 1, turn, random.between(0.2, 0.4));
  }
}

TEST_F(CcdJoint, Limits) {
  Chain chain = drawChain(3);
  chain.bones[2] = {1, 0.4, -random.between(0.3, 0.5), random.between(0.7, 0.8)};
  // The last of these would end nearer to the other limit.
  for (const double turn : {0.2, 1.3, -1.1, 3.05}) requireAim(chain, 2, turn, 1);
  // A free bone goes on round.
  chain.heading = turnBetween(chain.bones[0].angle + chain.bones[1].angle, -2.5);
  chain.bones[2] = {1, 2.5};
  requireAim(chain, 2, 1.2, 1);
  // The limit holds the turn after it is damped, not before.
  chain.bones[2] = {1, 0.1, -0.4, 0.7};
  requireAim(chain, 2, 2.4, 0.5);
}

class CcdSolve : public IkCheck {
 protected:
  /// Each joint's turn is judged on the pose that the solution's own turns of the later ones leave.
  void requireSweep(const Chain& chain, const Vec2& target, double damping) {
    given("one sweep over {}; towards {} with damping {}", describe(chain), show(target),
          show(damping));
    const Chain pose = descended(chain, target, Descent{damping, 1, 1e-9});
    EXPECT_TRUE(exactly("the number of sweeps", static_cast<double>(sweepsMade), 1)
                    .suspect("extra-sweep", 2));
    const std::size_t last = chain.bones.size() - 1;
    Chain partly = chain;
    for (std::size_t i = last + 1; i-- > 0; partly.bones[i] = pose.bones[i]) {
      const Bone& bone = chain.bones[i];
      const double turn = turnToAim(partly, i, target);
      // For half a turn, either way round is right.
      if (std::abs(turn) > 3) continue;
      const double wanted = bone.isFree() ? damping * turn
                                          : std::clamp(damping * turn, bone.lower - bone.angle,
                                                       bone.upper - bone.angle);
      const double made = turnBetween(bone.angle, pose.bones[i].angle);
      inCase(i == last ? "it is the last bone"
             : i == 0  ? "it is the first bone"
                       : "it is a bone in between");
      // Later bones may now head beyond ±π, and a typed turn then moves the tip that is aimed.
      const double arm = (tipOf(partly) - tipOf(partly, i)).norm();
      const double tolerance = wrappedSlack + (i == last ? 0 : turnSlack * chain.reach() / arm);
      EXPECT_TRUE(near(fmt::format("the turn of bone {}", i), made, wanted, tolerance)
                      .suspectIf("root-skipped", i == 0 && std::abs(made) < hintSlack)
                      .suspectIf("sweep-order",
                                 i == last && std::abs(turnToAim(pose, last, target)) < hintSlack));
    }
  }
};

TEST_F(CcdSolve, Sweep) {
  Chain chain = drawChain(4);
  requireSweep(chain, targetAt(chain, 3, random.between(1.5, 2.2)), 1);
  // Far to one side, so that every joint has much to do.
  for (const double side : {1, -1}) {
    const Vec2 target = targetAt(chain, 0, side * random.between(1.2, 1.6));
    requireSweep(chain, target, random.between(0.3, 0.6));
    chain.bones[2].lower = std::min(0.0, chain.bones[2].angle - 0.1);
    chain.bones[2].upper = std::max(0.0, chain.bones[2].angle + 0.1);
  }
}

TEST_F(CcdSolve, Stop) {
  const Chain chain = drawChain(5);
  const Vec2 target =
      chain.root + 0.5 * chain.reach() * unitAt(chain.heading + random.between(1, 2));
  // The solution may take its tip to be this far from where it is, if it wraps headings by a typed
  // turn. Both tolerances are larger, and larger than what turns that are too small to make leave.
  const double doubt = (turnSlack + negligible) * chain.reach();
  const Descent once{1, 1, 0.01 * chain.reach()};
  const auto sweepsAt = [&](double miss) {
    descended(chain, tipOf(chain) + miss * unitAt(chain.heading), once);
    return sweepsMade > 0;
  };
  noteEdge("the tip's distance from the target up to which you make no sweep", sweepsAt, 0, 1,
           once.tolerance, negligible);
  for (const double tolerance : {0.05, 0.3}) {
    Descent descent{0.5, 1000, tolerance};
    given("{}; towards {} with damping 0.5 and tolerance {}", describe(chain), show(target),
          tolerance);
    const Chain pose = descended(chain, target, descent);
    EXPECT_TRUE(atMost("the tip's distance from the target", (tipOf(pose) - target).norm(),
                       tolerance + doubt));
    EXPECT_TRUE(holds(sweepsMade > 0 && sweepsMade < descent.maxSweeps,
                      fmt::format("it says that it made {} sweeps of 1000", sweepsMade))
                    .suspectIf("no-stop", sweepsMade == descent.maxSweeps));
    descent.maxSweeps = sweepsMade - 1;
    const Chain earlier = descended(chain, target, descent);
    EXPECT_TRUE(atLeast("its distance when one sweep less is allowed",
                        (tipOf(earlier) - target).norm(), tolerance - doubt)
                    .suspectIf("extra-sweep", sweepsMade == descent.maxSweeps + 1));
  }
  // No heading of this chain needs wrapping, so a finer tolerance can be told apart.
  for (const double miss : {0.0, 0.01, 0.03}) {
    const Vec2 close = tipOf(chain) + miss * unitAt(random.between(-3, 3));
    given("{}; towards {}, which is {} from its tip, with tolerance 0.02 and one sweep at most",
          describe(chain), show(close), miss);
    descended(chain, close, Descent{1, 1, 0.02});
    EXPECT_TRUE(
        exactly("the number of sweeps", static_cast<double>(sweepsMade), miss > 0.02 ? 1 : 0)
            .suspectIf("no-stop", miss < 0.02));
  }
}

TEST_F(CcdDemo, Follow) {
  Chain chain = drawChain(6);
  // The chain is long, so that code which stops once a sweep gains under a millimetre is near by
  // then.
  for (Bone& bone : chain.bones) bone.angle = std::abs(bone.angle);
  // The circle is well within reach. The bones are free, since limits can trap the method.
  const Vec2 centre = chain.root + 0.6 * chain.reach() * unitAt(chain.heading + 1.8);
  const Target target{{Vec3(0, centre.x(), centre.y())}, Vec2(0.15 * chain.reach(), 0), pi};
  const Rig rig{.chain = chain, .solver = Solver::Ccd, .descent = {0.4, 500, 0.006}};
  const Scene scene = sceneOf(rig, target);
  given("a chain of six bones, whose target circles within its reach");
  const std::vector<Moment> run = simulate(scene, 2, 0.04);
  const auto miss = [&](const Moment& at) {
    return (pointOf(scene, at, 6, 1) - target.at(at.time)).norm();
  };
  EXPECT_TRUE(steady(run, "the tip's distance from the target (m)", miss, 0,
                     rig.descent.tolerance + wrappedSlack * chain.reach()));
}

}  // namespace
}  // namespace tumble::ik
