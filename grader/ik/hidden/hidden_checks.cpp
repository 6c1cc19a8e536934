// Checks that no student's kit holds. They ask for nothing beyond the handout.
#include "grader/ik/checks/fixture.hpp"

namespace tumble::ik {
namespace {

// A suite has one fixture, so where the visible checks have their own, the part names the suite.
using Ccd = IkCheck;
using Limits = IkCheck;
using Analytic = IkCheck;

// On the root and on both borders, with equal and unequal bones.
TEST_F(Analytic, SolveSingular) {
  for (const double second : {random.between(0.3, 0.7), 1.0}) {
    const Chain arm{.bones = {{1, 0.4}, {second, 0.7}}};
    for (const double distance : {0.0, 1 - second, 1 + second}) {
      const Vec2 target = distance * unitAt(random.between(-3, 3));
      const Vec2 tip = tipOf(solved(&Hooks::solveTwoLink, arm, target));
      EXPECT_TRUE(near("the tip's distance from the target", (tip - target).norm(),
                       std::max(0.0, 1 - second - distance), wrappedSlack * arm.reach()));
    }
  }
}

TEST_F(Limits, SolveCorners) {
  for (int n = 0; n < 24; ++n) {
    Chain arm = drawLimitedArm(n % 2 == 0 ? Bend::Anticlockwise : Bend::Clockwise);
    if (n % 3 == 0) std::swap(arm.bones[0].length, arm.bones[1].length);
    if (n % 4 < 2) arm.bones[0].lower = -0.3;
    if (n % 8 == 7) arm.bones[0] = {arm.bones[0].length};
    const Vec2 direction = unitAt(arm.heading + 2 * pi * n / 24 + 0.1);
    requireBestAllowed(arm, arm.root + random.between(0.1, 1.3) * arm.reach() * direction,
                       wrappedSlack);
  }
}

// The elbow's upper limit keeps one bend a known distance short; the other bend reaches. No
// angle needs wrapping, so that a typed turn adds nothing to either miss.
TEST_F(Limits, TrackMargin) {
  for (const double shortfall : {0.007, 0.014}) {
    Chain arm = posed(drawChain(2), 0, 1.3);
    arm.heading /= 4;
    arm.bones[1].upper = 1.3;
    const Vec2 offset = tipOf(arm) - arm.root;
    const auto shortBy = [&](double miss) -> Vec2 {
      return arm.root + (offset.norm() - miss) * offset.normalized();
    };
    const Vec2 target = shortBy(shortfall * arm.reach());
    given("{}; its bend misses {} by {}% of its reach, and the other does not", describe(arm),
          show(target), show(100 * shortfall));
    const auto changesFor = [&](double miss) {
      return tracked(arm, shortBy(miss), 0.1).bend != arm.bend;
    };
    const bool changed = changesFor(shortfall * arm.reach());
    noteTerm("the reach", arm.reach());
    noteEdge("the least gain, in metres, for which you change the bend", changesFor, 0,
             0.2 * arm.reach(), 0.01 * arm.reach(), 0.003 * arm.reach());
    EXPECT_TRUE(
        holds(changed == (shortfall > 0.01), changed ? "the bend has changed" : "the bend is kept")
            .suspectIf(changed ? "no-margin" : "bend-kept", true));
  }
}

TEST_F(Ccd, SolveFar) {
  const Chain chain = drawChain(4);
  const Vec2 direction = unitAt(angleOf(tipOf(chain) - chain.root) + random.between(1.5, 2.5));
  const Vec2 target = chain.root + 2 * chain.reach() * direction;
  given("{}; towards {}, which is out of reach", describe(chain), show(target));
  // Code may stop once a sweep gains next to nothing, so sweeps are counted while each gains much.
  descended(chain, target, Descent{0.002, 120, 0.001});
  EXPECT_TRUE(exactly("the number of sweeps", static_cast<double>(sweepsMade), 120)
                  .suspect("extra-sweep", 121));
  const Chain pose = descended(chain, target, Descent{0.8, 500, 0.001});
  EXPECT_TRUE(near("the tip", tipOf(pose), chain.root + chain.reach() * direction,
                   wrappedSlack * chain.reach()));
}

}  // namespace
}  // namespace tumble::ik
