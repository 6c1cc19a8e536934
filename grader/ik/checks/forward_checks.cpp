// The part `forward`.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

using ForwardWrap = IkCheck;
using ForwardAttach = IkCheck;
using ForwardDemo = IkCheck;

TEST_F(ForwardWrap, Turns) {
  const auto wrapOf = [&](double angle) {
    given("wrapAngle of {}", show(angle));
    return solution.wrapAngle(angle);
  };
  for (const int turns : {1, 3, 0, -1, -4, 20, -20}) {
    for (const double sign : {1, -1}) {
      const double wrapped = sign * random.between(0.3, 3);
      const double angle = wrapped + 2 * pi * turns;
      inCase(turns == 0 ? "the angle needs no wrapping"
                        : fmt::format("the angle is {} {}",
                                      std::abs(turns) == 1 ? "one turn" : "several turns",
                                      turns > 0 ? "too high" : "too low"));
      const double found = wrapOf(angle);
      EXPECT_TRUE(
          near("the result", found, wrapped, angleSlack + std::abs(turns) * turnSlack)
              .suspectIf("negative-remainder", turns == -1 && std::abs(found - angle) < angleSlack)
              .suspect("one-turn", angle - std::copysign(2 * pi, angle)));
    }
  }
  // Just past either end; and so many turns that a typed π leaves only the range to judge.
  for (const double sign : {1, -1}) {
    EXPECT_TRUE(near("the result", wrapOf(sign * (pi + 0.02)), -sign * (pi - 0.02),
                     angleSlack + turnSlack));
    EXPECT_TRUE(atMost("the size of the result",
                       std::abs(wrapOf(sign * random.between(2000, 4000))), pi + angleSlack));
  }
}

class ForwardJoints : public IkCheck {
 protected:
  void noteBone(const Chain& chain, std::size_t index, const Vec2& found) {
    const char* which = index == 0 ? "the first" : index == 1 ? "the second" : "a later";
    double heading = chain.heading;
    for (std::size_t i = 0; i <= index; ++i) heading += chain.bones[i].angle;
    note(closely(fmt::format("the length of {} bone", which), found.norm(),
                 chain.bones[index].length, chain.reach()));
    note(near(fmt::format("the heading of {} bone", which),
              heading + turnBetween(heading, angleOf(found)), heading, slackOf(chain)));
  }

  void requireJoints(const Chain& chain) {
    given("{}", describe(chain));
    inCase(chain.bones[0].isFree() ? "the bones are free" : "an angle is outside its limits");
    const auto points = solution.jointPositions(chain);
    ASSERT_TRUE(exactly("the number of points", static_cast<double>(points.size()),
                        static_cast<double>(chain.bones.size() + 1))
                    .suspectIf("joint-count", !points.empty()));
    Chain unturned = chain;
    unturned.heading = 0;
    Chain absolute = chain;
    for (std::size_t i = 1; i < chain.bones.size(); ++i)
      absolute.bones[i].angle -= chain.bones[i - 1].angle;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i > 0) noteBone(chain, i - 1, points[i] - points[i - 1]);
      EXPECT_TRUE(near(fmt::format("point {}", i), points[i], tipOf(chain, i),
                       slackOf(chain) * chain.reach())
                      .suspect("absolute-angles", tipOf(absolute, i)));
    }
  }
};

TEST_F(ForwardJoints, Chain) {
  for (const std::size_t bones : {2U, 1U, 5U}) requireJoints(drawChain(bones, false));
  // Limits are the solvers' business.
  Chain strained = drawChain(2, false);
  for (Bone& bone : strained.bones) bone.lower = -(bone.upper = 0.1);
  requireJoints(strained);
}

TEST_F(ForwardJoints, Placed) {
  for (const std::size_t bones : {1U, 3U}) requireJoints(drawChain(bones));
}

TEST_F(ForwardAttach, Hand) {
  for (const std::size_t bones : {3U, 1U}) {
    Chain arm = drawChain(bones);
    // Angles of one sign, so that no two cancel.
    double heading = arm.heading = std::abs(arm.heading);
    for (Bone& bone : arm.bones) heading += bone.angle = std::abs(bone.angle);
    const Chain old = drawChain(2);
    given("a hand on {}", describe(arm));
    Chain hand = old;
    solution.attach(arm, hand);
    note(near("the hand's heading", heading + turnBetween(heading, hand.heading), heading,
              slackOf(arm)));
    EXPECT_TRUE(near("the hand's root", hand.root, tipOf(arm), slackOf(arm) * arm.reach()));
    EXPECT_TRUE(
        near("the direction of its heading", unitAt(hand.heading), unitAt(heading), slackOf(arm))
            .suspect("last-angle", unitAt(arm.bones.back().angle))
            .suspect("hand-unturned", unitAt(arm.heading)));
    const auto same = [](double a, double b) { return std::abs(a - b) < roundingOf(pi); };
    EXPECT_TRUE(holds(std::ranges::equal(hand.bones, old.bones, same, &Bone::angle, &Bone::angle),
                      "the hand's own angles have changed"));
  }
}

TEST_F(ForwardDemo, Wave) {
  Rig arm{drawChain(2)};
  arm.swings = {random.between(0.3, 0.6), random.between(0.6, 1)};
  const Rig hand{.chain = drawChain(1), .attached = true};
  Scene scene = sceneOf(arm, {});
  scene.addRig("hand", hand, {0.96F, 0.74F, 0.2F});
  given("a hand on the end of {}, whose joints swing", describe(arm.chain));
  const auto fingertip = [=](double t) {
    Chain whole = arm.chain;
    for (std::size_t i = 0; i < 2; ++i)
      whole.bones[i].angle += arm.swings[i] * std::sin(2 * pi * t / arm.period);
    whole.bones.push_back(hand.chain.bones[0]);
    return tipOf(whole);
  };
  const std::vector<Moment> run = simulate(scene, 2, 0.02);
  ghost([=](double t) { return ghostBall(inSpace(fingertip(t)), 0.05); });
  for (const Eigen::Index axis : {0, 1}) {
    EXPECT_TRUE(throughout(
        run, axis == 0 ? "the fingertip's x (m)" : "the fingertip's y (m)",
        [&](const Moment& at) { return pointOf(scene, at, 3, 1)[axis]; },
        [&](double t) { return fingertip(t)[axis]; },
        wrappedSlack * (arm.chain.reach() + hand.chain.reach())));
  }
}

}  // namespace
}  // namespace tumble::ik
