// The last two rungs of the ladder: limits and orientation.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

using JointsLadder = RagdollCheck;

// The cone leans so far that straight down is outside it. The child comes to rest on its lowest
// edge.
TEST_F(JointsLadder, Limit) {
  const Vec3 down(0, -1, 0);
  const Vec3 level = random.across(down);
  const double length = random.between(0.8, 1.2);
  Scene scene = bareScene(0.01);
  scene.settings.joints = true;
  scene.settings.sweeps = 2;
  const double limit = random.between(0.3, 0.6);
  const double lean = random.between(0.9, 1.3);
  const Vec3 axis = leaning(down, level, lean);
  place(scene, {.rotation = random.rotation(), .driven = true});
  place(scene, {.position = length * axis,
                .velocity = 4 * leaning(down, level, lean + std::numbers::pi / 2)});
  scene.tieTo(0).limit = limit;
  given("a child thrown upwards in a cone of {} rad, whose axis is {} rad from straight down",
        show(limit), show(lean));
  const std::vector<Moment> run = simulate(scene, 1.5, 0.01);
  ghost([=](double) { return ghostBall(length * leaning(down, level, lean - limit), 0.1); });
  // With a driven parent one correction is exact, but for what a single call is allowed.
  const double tolerance = turnTolerance(limit);
  const auto excess = [&](const Moment& at) {
    return std::max(0.0, angleBetween(at[1].position, axis) - limit);
  };
  EXPECT_TRUE(steady(run, "angle beyond the limit (rad)", excess, 0, tolerance));
  requireLinks(scene, run, 2 * negligible);
  // Code that waits for a negligible angle removes it in one step, which makes the child hop.
  const double hop =
      std::pow(negligible / scene.staging.dt, 2) * length / (2 * g * std::sin(lean - limit));
  EXPECT_TRUE(near("its angle from straight down at the end",
                   angleBetween(run.back()[1].position, down), lean - limit, tolerance + hop));
}

TEST_F(JointsLadder, Orientation) {
  const Vec3 down(0, -1, 0);
  Scene scene = bareScene(0.002);
  scene.settings.joints = true;
  place(scene, {.rotation = random.rotation(), .driven = true});
  scene.spins[0] = random.between(1, 2) * down;
  for (std::size_t parent = 0; parent < 2; ++parent) {
    const Vec3 level = random.across(down);
    const Vec3 offset = 0.6 * leaning(down, level, random.between(0.3, 0.6));
    place(scene,
          {.position = scene.balls[parent].position + offset, .rotation = scene.balls[0].rotation});
    scene.tieTo(parent);
  }
  given("a child and a grandchild swing under a parent that spins");
  const std::vector<Moment> run = simulate(scene, 2, 0.02);
  for (const Joint& joint : scene.joints) {
    const auto aim = [&](const Moment& at) {
      return angleBetween(at[joint.child].rotation * joint.rest,
                          at[joint.child].position - at[joint.parent].position);
    };
    const auto twist = [&](const Moment& at) {
      const Quat relative = at[joint.parent].rotation.conjugate() * at[joint.child].rotation;
      return 2 * relative.vec().dot(joint.rest);
    };
    // Both are exactly zero. The handout lets shortestTurn take vectors for equal if a · b >
    // 0.9999, which is up to 0.0142 rad. Beside that, each is allowed what a single call is.
    EXPECT_TRUE(steady(run, fmt::format("angle of ball {} from its link (rad)", joint.child), aim,
                       0, 0.0142 + turnTolerance(0)));
    EXPECT_TRUE(steady(run, fmt::format("twist of ball {} against its parent (rad)", joint.child),
                       twist, 0, turnTolerance(0)));
  }
}

}  // namespace
}  // namespace tumble::ragdoll
