// The visible checks of the part `base`. Students get this file.
#include "grader/skeleton/checks/fixture.hpp"

namespace tumble::exercise {
namespace {

using BaseForce = BallCheck;
using BaseStep = BallCheck;
using BaseDemo = BallCheck;

TEST_F(BaseForce, Weight) {
  Ball ball = drawBall();
  ball.drag = 0;
  const Vec3 gravity = random.vector(2, 9);
  given("{}, in gravity {}", describe(ball), show(gravity));
  EXPECT_TRUE(closely("the force", solution.forceOn(ball, gravity), ball.mass * gravity));
}

TEST_F(BaseForce, Drag) {
  const Ball ball = drawBall();
  given("{}, with no gravity", describe(ball));
  const Vec3 against = -ball.velocity.normalized();
  const Vec3 drag = ball.drag * ball.velocity.squaredNorm() * against;
  EXPECT_TRUE(closely("the force", solution.forceOn(ball, Vec3::Zero()), drag)
                  .suspect("linear-drag", -ball.drag * ball.velocity));

  // Other checks judge the weight, so here it is the solution's own.
  const Vec3 gravity = random.vector(2, 9);
  Ball bare = ball;
  bare.drag = 0;
  given("{}, in gravity {}", describe(ball), show(gravity));
  const Vec3 weight = solution.forceOn(bare, gravity);
  EXPECT_TRUE(closely("the force, less that with no drag", solution.forceOn(ball, gravity) - weight,
                      drag, weight.norm()));
}

TEST_F(BaseStep, Motion) {
  const Ball before = drawBall();
  const Vec3 force = random.vector(2, 9);
  const double dt = random.between(0.01, 0.05);
  given("{}, under the force {} for {} s", describe(before), show(force), show(dt));
  Ball after = before;
  solution.moveOn(after, force, dt);
  const Vec3 gain = dt * force / before.mass;
  // In single precision a small gain is rounded as the whole velocity is.
  EXPECT_TRUE(closely("the gain in velocity", after.velocity - before.velocity, gain,
                      before.velocity.norm()));
  // The handout allows the old velocity, the new one, or any between: half the gain either way.
  // The move is rounded as the whole position is.
  const double rounding = roundingOf(before.position.norm()) / dt;
  EXPECT_TRUE(near("the mean velocity", (after.position - before.position) / dt,
                   before.velocity + gain / 2, (0.5 + typedConstant) * gain.norm() + rounding));
}

// From rest, with the terminal speed u = √(m g / c), a ball falls (u² / g) ln cosh(g t / u).
TEST_F(BaseDemo, Fall) {
  constexpr double g = 9.81, duration = 1.5, dt = 0.001, top = 10;
  Ball ball = drawBall();
  ball.position = {0, top, 0};
  ball.velocity.setZero();
  Scene scene;
  scene.staging.dt = dt;
  scene.add("ball", ball);
  given("{}, dropped with dt = {}", describe(ball), dt);

  const double u = std::sqrt(ball.mass * g / ball.drag);
  const auto height = [=](double t) { return top - u * u / g * std::log(std::cosh(g * t / u)); };
  const std::vector<Moment> run = simulate(scene, duration, /*interval=*/0.05);
  ghost([=](double t) { return ghostBall({0, height(t), 0}, 0.1); });
  // A first-order step errs by g dt / 2 in the velocity at most, and by dt v / 2 ≤ g t dt / 2 in
  // summing that. Together they come to g t dt.
  const auto simulated = [](const Moment& at) { return at[0].position.y(); };
  EXPECT_TRUE(throughout(run, "height (m)", simulated, height, g * duration * dt));
}

}  // namespace
}  // namespace tumble::exercise
