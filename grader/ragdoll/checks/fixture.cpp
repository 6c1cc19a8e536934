#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {

std::string describe(const Ball& ball) {
  const bool turned = ball.rotation.w() != 1;
  return fmt::format("{} at {}{}", ball.driven ? "a driven ball" : show(ball.mass) + " kg",
                     show(ball.position), turned ? " with rotation " + show(ball.rotation) : "");
}

double angleBetween(const Vec3& a, const Vec3& b) {
  return std::atan2(a.cross(b).norm(), a.dot(b));
}

Comparison withSlop(std::string quantity, const Value& actual, const Value& expected,
                    const Value& before) {
  return near(std::move(quantity), actual, expected,
              typedConstant * expected.distanceTo(before) + negligible + roundingOf(2 * extent));
}

Comparison unchanged(std::string quantity, const Value& actual, const Value& expected) {
  return near(std::move(quantity), actual, expected, roundingOf(extent));
}

Ball RagdollCheck::drawBall() {
  return {.position = random.vector(0.5, 2),
          .velocity = random.vector(0.5, 2),
          .mass = random.between(1.5, 3),
          .radius = random.between(0.1, 0.2)};
}

Ball RagdollCheck::drawBallAt(const Ball& other, const Vec3& offset) {
  return {.position = other.position + offset,
          .velocity = random.vector(0.5, 2),
          .mass = other.mass * random.between(2, 4),
          .radius = random.between(0.25, 0.4)};
}

void RagdollCheck::requireShared(const Ball& a, const Ball& b, const Vec3& moveA,
                                 const Vec3& moveB) {
  const double share = a.driven ? 0 : b.driven ? 1 : b.mass / (a.mass + b.mass);
  const double found = moveA.norm() / (moveA.norm() + moveB.norm());
  EXPECT_TRUE(near("the first one's share of the two moves", found, share, typedConstant)
                  .suspect("equal-shares", 0.5)
                  .suspect("shares-swapped", 1 - share)
                  .suspectIf("one-ball", found < negligible || found > 1 - negligible));
  EXPECT_TRUE(near("the move of their centre of mass", (1 - share) * moveA + share * moveB,
                   Vec3(0, 0, 0), typedConstant * (moveA - moveB).norm() + roundingOf(extent)));
}

void RagdollCheck::requireOnlyMoved(const Ball& old, const Ball& now) {
  EXPECT_TRUE(unchanged("a velocity, which should stay as it is", now.velocity, old.velocity));
  EXPECT_TRUE(unchanged("a rotation, which should stay as it is", now.rotation.toRotationMatrix(),
                        old.rotation.toRotationMatrix()));
}

Vec3 RagdollCheck::limited(Ball parent, Ball child, const Joint& joint) {
  given("{} and its child, {}, with the rest direction {} and a limit of {} rad", describe(parent),
        describe(child), show(joint.rest), show(joint.limit));
  solution.limitAngle(parent, child, joint);
  return child.position - parent.position;
}

Vec3 RagdollCheck::askBend(const Ball& parent, const Ball& child, const Limb& limb) {
  given("bones of {} and {} from the socket {} on {} to {}, with the pole {}", show(limb.upper),
        show(limb.lower), show(limb.socket), describe(parent), show(child.position),
        show(limb.pole));
  return solution.bendOfLimb(parent, child, limb);
}

Quat RagdollCheck::requireTurn(const Vec3& from, const Vec3& to) {
  given("shortestTurn from {} to {}", show(from), show(to));
  Quat turn = solution.shortestTurn(from, to);
  EXPECT_TRUE(closely("the quaternion's length", turn.norm(), 1).suspectIfNan("zero-division"));
  EXPECT_TRUE(
      near("where it takes the first", turn * from, to, turnTolerance(angleBetween(from, to)))
          .suspect("inverse-rotation", 2 * from.dot(to) * from - to)
          .suspect("double-angle", 2 * from.dot(to) * to - from));
  return turn;
}

Scene RagdollCheck::bareScene(double dt) {
  Scene scene;
  scene.staging.dt = dt;
  scene.settings.collisions = scene.settings.joints = false;
  return scene;
}

std::size_t RagdollCheck::place(Scene& scene, const Ball& ball) {
  return scene.add(fmt::format("ball {}", scene.balls.size()), ball, {0.2F, 0.52F, 0.85F});
}

void RagdollCheck::requireLinks(const Scene& scene, const std::vector<Moment>& run,
                                double tolerance) {
  const auto worstError = [&](const Moment& at) {
    double worst = 0;
    for (const Joint& joint : scene.joints) {
      const double distance = (at[joint.child].position - at[joint.parent].position).norm();
      worst = std::max({worst, distance - joint.longest, joint.shortest - distance});
    }
    return worst;
  };
  EXPECT_TRUE(steady(run, "largest error of a link (m)", worstError, 0, tolerance));
}

}  // namespace tumble::ragdoll
