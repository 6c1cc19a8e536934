// Checks that no student's kit holds. They ask for nothing beyond the handout.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

using ContactsGap = RagdollCheck;
using JointsLimit = RagdollCheck;
using JointsOrient = RagdollCheck;
using EffectsDemo = RagdollCheck;
// A suite has one fixture, so where the visible checks have their own, the part names the suite.
using Contacts = RagdollCheck;
using Effects = RagdollCheck;

TEST_F(ContactsGap, Coincident) {
  const Ball a = drawBall();
  const Ball b = drawBallAt(a, Vec3::Zero());
  given("balls of radius {} and {} with one centre", show(a.radius), show(b.radius));
  const Gap gap = solution.gapBetween(a, b);
  EXPECT_TRUE(closely("the gap's width", gap.width, -a.radius - b.radius));
  EXPECT_TRUE(closely("its normal's length", gap.normal.norm(), 1).suspectIfNan("zero-division"));
}

// The normal is upright and the ball falls straight on, so the slip is exactly zero. Every rule
// for mixing two restitutions agrees where both are 1, or both 0.
TEST_F(Contacts, BounceDriven) {
  for (const auto& [drivenFirst, restitution] :
       {std::pair{false, 1.0}, {true, 1.0}, {false, 0.0}, {true, 0.0}}) {
    const double rise = random.between(0.5, 1);
    const double fall = random.between(1, 3);

    Ball bat{.velocity = {0, rise, 0}, .mass = 2, .restitution = restitution, .driven = true};
    Ball ball{{0, 0.2, 0}, {0, -fall, 0}, Quat::Identity(), 3, 0.1, restitution, 0.5};
    given("a ball falls at {} m/s on a driven one that rises at {} m/s, with restitution {}",
          show(fall), show(rise), show(restitution));
    solution.bounce(drivenFirst ? bat : ball, drivenFirst ? ball : bat,
                    Vec3(0, drivenFirst ? -1 : 1, 0));
    const double change = (1 + restitution) * (rise + fall);
    EXPECT_TRUE(
        closely("the change of its velocity", ball.velocity + Vec3(0, fall, 0), Vec3(0, change, 0))
            .suspectIfNan("zero-division")
            .suspect("driven-mass", Vec3(0, 0.4 * change, 0)));
    EXPECT_TRUE(unchanged("the driven one's velocity", bat.velocity, Vec3(0, rise, 0)));
  }
}

TEST_F(JointsLimit, Behind) {
  const Joint joint{.rest = Vec3(0, -1, 0), .limit = random.between(0.4, 1.2)};
  const Ball parent{.driven = true};
  const Vec3 offset = limited(parent, {.position = {0, 1.5, 0}}, joint);
  EXPECT_TRUE(
      closely("their distance afterwards", offset.norm(), 1.5).suspectIfNan("zero-division"));
  EXPECT_TRUE(near("the angle from the rest direction", angleBetween(offset, joint.rest),
                   joint.limit, turnTolerance(std::numbers::pi)));
}

TEST_F(JointsOrient, Opposite) {
  for (const Vec3& from : {Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(0, 0, 1)}) requireTurn(from, -from);
}

TEST_F(Effects, LimbSingular) {
  const Limb limb{.pole = Vec3(0, 0, 1), .upper = random.between(0.4, 0.5), .lower = 0.3};
  const Ball child{.position = {0, 0, 0.5}};
  const Vec3 bend = askBend({}, child, limb);
  EXPECT_TRUE(
      closely("the upper bone's length", bend.norm(), limb.upper).suspectIfNan("zero-division"));
  EXPECT_TRUE(closely("the lower bone's length", (bend - child.position).norm(), limb.lower));
  EXPECT_TRUE(closely("the upper bone's length", askBend({}, {}, limb).norm(), limb.upper)
                  .suspectIfNan("zero-division"));
}

// Joints act within the figure, so its momentum is the sum of the blast's impulses and no more.
TEST_F(EffectsDemo, Thrown) {
  Scene scene = bareScene(0.01);
  scene.settings.joints = true;
  scene.settings.gravity.setZero();
  place(scene, {.mass = 8, .radius = 0.15});
  for (const Vec3& at : {Vec3(0, 0.4, 0), Vec3(0.25, -0.6, 0), Vec3(-0.25, -0.6, 0)}) {
    place(scene, {.position = at, .mass = random.between(2, 4)});
    scene.tieTo(0).limit = 0.5;
  }
  const Limb leg{0, 2, {0.08, -0.05, 0}, {0, 0, 1}, 0.45, 0.35};
  scene.addLimb("knee", leg);
  const Bomb bomb{Vec3(random.between(-0.3, 0.3), -0.8, -0.7), random.between(400, 600), 1.5, 0};
  scene.bombs = {bomb};
  given("a figure of four balls, thrown by a bomb at {} with no gravity", show(bomb.position));
  Vec3 impulse = Vec3::Zero();
  for (const Ball& ball : scene.balls) {
    const Vec3 away = ball.position - bomb.position;
    impulse += bomb.strength * ball.crossSection() *
               std::max(0.0, 1 / away.norm() - 1 / bomb.radius) * away;
  }
  const std::vector<Moment> run = simulate(scene, 2, 0.02);
  const auto momentumError = [&](const Moment& at) {
    Vec3 total = -impulse;
    for (std::size_t i = 0; i < 4; ++i) total += scene.balls[i].mass * at[i].velocity;
    return total.norm();
  };
  // The impulses may hold a typed π. Each step rounds the velocities as it does the positions, over
  // Δt, and those errors add up at random. The figure has 20 kg at most.
  const double dt = scene.staging.dt;
  const double rounding = 20 * roundingOf(extent / 2) / dt * std::sqrt(run.back().time / dt);
  EXPECT_TRUE(steady(run, "error of the momentum (N s)", momentumError, 0,
                     typedConstant * impulse.norm() + rounding));
  for (const Moment& at : run) {
    const Vec3 hip = at[0].position + at[0].rotation * leg.socket;
    const Vec3 span = (at[2].position - hip).normalized();
    const Vec3 thigh = at[4].position - hip;
    EXPECT_TRUE(closely("the thigh's length", thigh.norm(), leg.upper));
    EXPECT_TRUE(closely("the shin's length", (at[2].position - at[4].position).norm(), leg.lower));
    EXPECT_TRUE(holds(span.cross(thigh).dot(span.cross(at[0].rotation * leg.pole)) > 0,
                      fmt::format("at {:.2f} s the knee bends backwards", at.time)));
  }
}

}  // namespace
}  // namespace tumble::ragdoll
