// The solvers for two bones, without limits and with them.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

using AnalyticDemo = IkCheck;

class ReachCheck : public IkCheck {
 protected:
  /// The elbow first, since the shoulder's angle follows from it.
  void noteAngles(const Chain& pose, const Chain& goal) {
    const Vec2 offset = tipOf(goal) - goal.root;
    const bool isObtuse = offset.dot(unitAt(goal.heading + goal.bones[0].angle)) < 0;
    inCase(isObtuse ? "the triangle's angle at the shoulder is over 90°"
                    : fmt::format("the target is {} of the root, with under 90° at the shoulder",
                                  offset.x() < 0 ? "left" : "right"));
    // Near a straight arm, a small error of the cosine is a large one of the angle.
    const double tolerance = 4 * wrappedSlack;
    note(near("the cosine of the elbow's angle", std::cos(pose.bones[1].angle),
              std::cos(goal.bones[1].angle), tolerance));
    const double shoulder = pose.bones[0].angle;
    const double right = turnBetween(angleOf(tipOf(pose) - pose.root) - shoulder, angleOf(offset));
    note(near("the shoulder's angle, given your elbow's", right + turnBetween(right, shoulder),
              right, tolerance));
  }

  /// Demands that a solver gets back to the tip of a pose, once with each bone the longer. `bent`
  /// is the size of the elbow's angle.
  void requireReach(TwoBoneSolver hook, Chain arm, double shoulder, double bent) {
    const double elbow = signOf(arm.bend) * bent;
    for (int order = 0; order < 2; ++order) {
      const Chain goal = posed(arm, shoulder, elbow);
      const Vec2 target = tipOf(goal);
      const Chain pose = solved(hook, arm, target);
      if (hook == &Hooks::solveLimited) requireWithinLimits(pose);
      const auto is = [](double a, double b) { return std::abs(turnBetween(a, b)) < hintSlack; };
      const double first = pose.bones[0].angle;
      noteAngles(pose, goal);
      EXPECT_TRUE(near("the tip", tipOf(pose), target, slackOf(goal) * arm.reach())
                      .suspectIf("interior-angle", is(pose.bones[1].angle, pi - elbow))
                      .suspectIf("equal-bones",
                                 is(arm.heading + first + elbow / 2, angleOf(target - arm.root))));
      std::swap(arm.bones[0].length, arm.bones[1].length);
    }
  }

  /// Small misses count too: of a target that is only just within reach, and of one that the tip is
  /// close to already.
  void requireFineReach(TwoBoneSolver hook, Chain arm) {
    arm.heading = 0;
    const double shoulder = random.between(-0.5, 0.5);
    requireReach(hook, arm, shoulder, 0.25);
    requireReach(hook, posed(arm, shoulder + 0.01, signOf(arm.bend)), shoulder, 1);
  }

  /// The target is `share` times as far as the border of the ring that the arm can reach.
  void requireBorder(double share) {
    Chain arm = drawChain(2, false);
    for (int order = 0; order < 2; ++order) {
      const Vec2 direction = unitAt(random.between(0.3, 2.8));
      const double border =
          share > 1 ? arm.reach() : std::abs(arm.bones[0].length - arm.bones[1].length);
      inCase(order == 0 ? "the first bone is the longer" : "the second bone is the longer");
      const Chain pose = solved(&Hooks::solveTwoLink, arm, share * border * direction);
      EXPECT_TRUE(near("the tip", tipOf(pose), border * direction, wrappedSlack * arm.reach()));
      std::swap(arm.bones[0].length, arm.bones[1].length);
    }
  }
};
using LimitsSolve = ReachCheck;
using AnalyticSolve = ReachCheck;

TEST_F(AnalyticSolve, Reach) {
  for (const double shoulder : {random.between(0.1, 0.4), -random.between(2, 2.8)}) {
    const Chain arm = drawChain(2, false);
    requireReach(&Hooks::solveTwoLink, arm, shoulder, random.between(1.8, 2.6));
  }
  requireFineReach(&Hooks::solveTwoLink, drawChain(2, false));
  // This solver ignores the limits.
  Chain stiff = posed(drawChain(2, false), 0, 0);
  for (Bone& bone : stiff.bones) bone.lower = -(bone.upper = 0.2);
  requireReach(&Hooks::solveTwoLink, stiff, 0.8, random.between(0.8, 1.2));
}

TEST_F(AnalyticSolve, Bends) {
  for (const Bend bend : {Bend::Clockwise, Bend::Anticlockwise}) {
    Chain arm = drawChain(2, false);
    arm.bend = bend;
    const double shoulder = random.between(-0.4, 0.4);
    requireReach(&Hooks::solveTwoLink, arm, shoulder, random.between(1.8, 2.5));
  }
}

TEST_F(AnalyticSolve, Placed) {
  for (const double shoulder : {0.3, 2.9, -2.9}) {
    Chain arm = drawChain(2);
    arm.heading = std::copysign(arm.heading, shoulder);
    requireReach(&Hooks::solveTwoLink, arm, shoulder, random.between(1.8, 2.6));
  }
}

TEST_F(AnalyticSolve, Far) {
  requireBorder(random.between(1.1, 2));
}

TEST_F(AnalyticSolve, Near) {
  requireBorder(random.between(0.3, 0.8));
}

// The nearest point of a ring is at the target's own distance, or on the nearer border.
TEST_F(AnalyticDemo, Circle) {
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
  EXPECT_TRUE(steady(run, "the wrist's distance from its best place (m)", miss, 0,
                     wrappedSlack * arm.reach()));
}

TEST_F(LimitsSolve, Inside) {
  for (const Bend bend : {Bend::Anticlockwise, Bend::Clockwise}) {
    const Chain arm = drawLimitedArm(bend);
    requireReach(&Hooks::solveLimited, arm, random.between(-1, 1), 1);
    requireFineReach(&Hooks::solveLimited, arm);
  }
}

TEST_F(LimitsSolve, Nearest) {
  for (const Bend bend : {Bend::Anticlockwise, Bend::Clockwise}) {
    const Chain arm = drawLimitedArm(bend);
    const double sign = signOf(bend);
    // Beyond each of the shoulder's limits, and then beyond the elbow's. The miss is least at the
    // best pose, so an angle that is off by a typed turn hardly adds to it.
    requireBestAllowed(arm, tipOf(posed(arm, arm.bones[0].upper + 0.25, 0.7 * sign)), angleSlack);
    requireBestAllowed(arm, tipOf(posed(arm, arm.bones[0].lower - 0.25, 0.7 * sign)), angleSlack);
    requireBestAllowed(arm, tipOf(posed(arm, random.between(-0.5, 0.5), 2.7 * sign)), angleSlack);
    // Close behind the shoulder, where a turn goes on past ±π and so nearer to the far limit.
    Chain folded = arm;
    std::tie(folded.bones[0].lower, folded.bones[0].upper) = std::minmax({-2.8 * sign, 0.2 * sign});
    folded.bones[1].lower = -(folded.bones[1].upper = 2);
    requireBestAllowed(folded, arm.root + 0.3 * arm.reach() * unitAt(arm.heading - 3 * sign),
                       wrappedSlack);
  }
}

}  // namespace
}  // namespace tumble::ik
