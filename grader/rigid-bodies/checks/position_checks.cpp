// base.position and base.step: the second half of symplectic Euler, and the order of the two.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

using BasePosition = RigidCheck;
using BaseStep = RigidCheck;

TEST_F(BasePosition, Linear) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const double dt = random.between(0.005, 0.03);
    given("{}\npositionUpdate with dt = {}", describe(body), show(dt));
    const RigidBody after = solution.update(body, "p", weightless, dt);
    const Vec3 right = body.velocity * dt;
    EXPECT_TRUE(
        closely("change of position", after.position - body.position, right, body.position.norm())
            .suspectIfNan("uninitialised"));
  }
  // In one step a slight damping would pass for a typed constant, but not in 200.
  const RigidBody ball = heavy(moving(drawSphere()));
  given("{}\n200 position updates with dt = 0.02", describe(ball));
  const Vec3 velocity = solution.update(ball, std::string(200, 'p'), weightless, 0.02).velocity;
  EXPECT_TRUE(closely("velocity, which should not change", velocity, ball.velocity)
                  .suspectIf("damped", hasShrunk(ball.velocity, velocity)));
}

// Explicit Euler converges too, so only a single step can tell the two apart.
TEST_F(BasePosition, Order) {
  const RigidBody body = moving(drawSphere());
  const double dt = random.between(0.02, 0.05);
  given("{}\nvelocityUpdate, then positionUpdate, with gravity {} and dt = {}", describe(body),
        show(onEarth), show(dt));
  const RigidBody after = solution.update(body, "vp", onEarth, dt);
  EXPECT_TRUE(closely("change of position", after.position - body.position, after.velocity * dt,
                      body.position.norm())
                  .suspect("old-velocity", body.velocity * dt)
                  .suspect("old-velocity", (body.velocity + after.velocity) * dt / 2));
}

TEST_F(BasePosition, Rotation) {
  // Any first-order scheme turns by the angle θ = |ω|·dt to within θ², so by ω to within |ω|·θ.
  const double dt = 0.002;
  for (int draw = 0; draw < draws; ++draw) {
    // A sphere's spin is constant, however the solution stores it.
    const RigidBody body = moving(drawSphere());
    given("{}\npositionUpdate with dt = {}", describe(body), dt);
    const Quat& q = body.rotation;
    const Vec3& w = body.angularVelocity;
    const Vec3 got = anglesBetween(q, solution.update(body, "p", weightless, dt).rotation) / dt;
    const double tolerance = (w.norm() * dt + typedConstant) * w.norm() + roundingOf(1) / dt;
    EXPECT_TRUE(near("turn per second, in world space", got, w, tolerance)
                    .suspect("spin-on-right", q * w)
                    .suspect("quaternion-order", Vec3(w.y(), w.z(), 0))
                    .suspectIfNan("uninitialised"));
  }
  const RigidBody box = moving(drawBox());
  given("{}\npositionUpdate with dt = {}", describe(box), dt);
  EXPECT_TRUE(sameInertia(box, solution.update(box, "p", weightless, dt)));
}

TEST_F(BasePosition, Unit) {
  const RigidBody body = moving(drawSphere());
  const double dt = 0.05;
  given("{}\n40 position updates with dt = {}", describe(body), dt);
  const Quat q = solution.update(body, std::string(40, 'p'), weightless, dt).rotation;
  // A solution may leave a negligible excess alone. Unchecked, it grows by (|ω|·dt)²/8 a step, to
  // over 2% here.
  EXPECT_TRUE(near("length of the quaternion", q.norm(), 1, 2 * negligible)
                  .suspectIf("not-normalised", q.norm() > 1));
  EXPECT_TRUE(
      holds(anglesBetween(body.rotation, q).norm() > roundingOf(40), "the body has not turned"));
}

TEST_F(BasePosition, Still) {
  RigidBody body = drawBox();
  body.velocity = random.vector(0.5, 2);
  given("{}, with no spin\npositionUpdate with dt = 0.01", describe(body));
  const RigidBody after = solution.update(body, "p", weightless, 0.01);
  EXPECT_TRUE(sameRotation(body, after).suspectIfNan("zero-spin"));
  EXPECT_TRUE(holds(!samePlace(body, after).passed(), "the body has not moved"));
}

// In n substeps a body falls by g·dt²·(n + 1)/2n if each takes the new velocity: between a half and
// the whole of g·dt². With the old velocity it is (n − 1)/2n, which is less than a half.
TEST_F(BaseStep, Order) {
  RigidBody body = heavy(drawSphere());
  // The fall is a millimetre, so it starts from zero, where rounding is least.
  body.position = Vec3::Zero();
  body.angularVelocity = random.vector(0.8, 2.5);
  const double speed = body.velocity.x() = random.between(1, 2);
  const double dt = random.between(0.01, 0.03);
  const Scene scene = sceneOf({body}, dt, baseOnly, onEarth);
  given("one step, {}", listOf(scene));
  expecting([body](double time) {
    RigidBody exact = body;
    exact.position += time * body.velocity + time * time / 2 * onEarth;
    exact.rotation = turnBy(time * body.angularVelocity) * body.rotation;
    return Bodies{exact};
  });
  const RigidBody after = simulate(scene, dt)[0];
  plot("upward velocity (m/s)", 0, 0, 0);
  plot("upward velocity (m/s)", dt, after.velocity.y(), -earthGravity * dt);
  const double elapsed = (after.position - body.position).x() / speed;
  const Vec3 gained = after.velocity - body.velocity;
  const double fall = (body.position - after.position).y() / (earthGravity * dt * dt);
  // In one step a slight damping would pass for a typed constant, but not in 100.
  const Vec3 level = acrossNormal(bodiesAfter(scene, 99)[0].velocity, upwards);
  const bool damped = hasShrunk(body.velocity, level);

  EXPECT_TRUE(closely("change of velocity", gained, onEarth * dt, body.velocity.norm())
                  .suspectIf("damped", damped)
                  .suspect("step-length", onEarth * elapsed));
  EXPECT_TRUE(closely("level distance covered", elapsed * speed, dt * speed));
  // At the lower end only rounding is allowed for, in up to a hundred substeps: with that many, the
  // old velocity misses a half by just 0.005.
  const double slack = fall > 0.75 ? typedConstant : roundingOf(100);
  EXPECT_TRUE(near("the fall, as a fraction of g·dt²", fall, 0.75, 0.25 + slack)
                  .suspectIf("old-velocity", fall > -slack && fall < 0.5));
  given("100 steps, {}", listOf(scene));
  EXPECT_TRUE(closely("level velocity", level, body.velocity).suspectIf("damped", damped));
}

}  // namespace
}  // namespace tumble::rigid
