// The part `verlet`.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using VerletIntegrate = ParticleCheck;
using VerletDemo = ParticleCheck;

// No constant enters, so only rounding and a guard on Δt are allowed. The stride is long, so that
// even a slight damping shows beside them.
TEST_F(VerletIntegrate, Coast) {
  // The second is slow, and yet moves by too much to be taken for at rest.
  for (const auto& [dt, stride] :
       {std::pair{random.between(0.05, 0.1), random.between(1, 2)}, {0.5, slight / 2}}) {
    Particle old = drawParticle();
    old.previous -= stride * random.direction();
    given("{}, and at {} {} s before, with no force", describe(old), show(old.previous), show(dt));
    Particle now = old;
    solution.integrate(now, Vec3(0, 0, 0), dt);
    const Vec3 move = now.position - old.position;
    const Vec3 last = old.position - old.previous;
    EXPECT_TRUE(
        near("its move", move, last, roundingOf(extent) + stride * divisionGuard / dt)
            .suspectIf("dead-zone", stride < slight && move.norm() < roundingOf(extent))
            .suspectIf("damped", (move - last).norm() < 0.1 * stride && move.norm() < stride));
    EXPECT_TRUE(unchanged("`previous` afterwards", now.previous, old.position)
                    .suspect("previous-stale", old.previous)
                    .suspect("previous-late", now.position));
  }
}

TEST_F(VerletIntegrate, Gravity) {
  const double dt = random.between(0.05, 0.1);
  const Vec3 gravity = random.vector(2, 9);
  const Particle old = drawParticle();
  given("{}, at rest, in gravity {} for {} s", describe(old), show(gravity), show(dt));
  Particle now = old;
  solution.integrate(now, gravity, dt);
  EXPECT_TRUE(closely("its move", now.position - old.position, dt * dt * gravity, extent)
                  .suspect("half-acceleration", dt * dt / 2 * gravity));
}

TEST_F(VerletIntegrate, Force) {
  const double dt = random.between(0.05, 0.1);
  Particle old = drawParticle();
  old.force = random.vector(2, 9);
  given("{}, at rest, with the force {} for {} s", describe(old), show(old.force), show(dt));
  Particle now = old;
  solution.integrate(now, Vec3(0, 0, 0), dt);
  const Vec3 move = dt * dt / old.mass * old.force;
  EXPECT_TRUE(closely("its move", now.position - old.position, move, extent));
  EXPECT_TRUE(
      unchanged("`force` afterwards", now.force, Vec3(0, 0, 0)).suspect("force-kept", old.force));

  // Other checks judge the move without the force, so here it is the solution's own.
  Particle pushed = drawParticle(dt);
  pushed.mass = old.mass;
  Particle alone = pushed;
  pushed.force = old.force;
  given("{}, moving and in gravity, with the force {} for {} s", describe(pushed), show(old.force),
        show(dt));
  solution.integrate(pushed, Vec3(0, -g, 0), dt);
  solution.integrate(alone, Vec3(0, -g, 0), dt);
  EXPECT_TRUE(closely("how much further it moves than without the force",
                      pushed.position - alone.position, move, 2 * extent));
}

TEST_F(VerletIntegrate, Pinned) {
  constexpr double dt = 0.05;
  Particle old = drawParticle(dt);
  old.force = random.vector(2, 9);
  const auto stepped = [&](bool pinned) {
    old.pinned = pinned;
    given("{}, and at {} one step before, in gravity and with the force {}", describe(old),
          show(old.previous), show(old.force));
    Particle now = old;
    solution.integrate(now, Vec3(0, -g, 0), dt);
    return now;
  };
  const Particle loose = stepped(false);
  EXPECT_TRUE(holds((loose.position - old.position).norm() > negligible,
                    "it is not pinned, but does not move"));
  const Particle pin = stepped(true);
  EXPECT_TRUE(unchanged("its move", pin.position - old.position, Vec3(0, 0, 0))
                  .suspectIf("pinned-moves", true));
  // What is wrong for every particle is charged by the other checks.
  if ((loose.previous - old.position).norm() < negligible) {
    EXPECT_TRUE(unchanged("`previous` afterwards", pin.previous, old.position)
                    .suspect("previous-stale", old.previous));
  }
  if (loose.force.norm() < negligible) {
    EXPECT_TRUE(
        unchanged("`force` afterwards", pin.force, Vec3(0, 0, 0)).suspect("force-kept", old.force));
  }
}

TEST_F(VerletDemo, Fall) {
  Scene scene;
  scene.staging.dt = 0.05;
  const Vec3 start = random.vector(1, 2);
  const Vec3 velocity = random.vector(1, 3) + Vec3(0, 6, 0);
  place(scene, start, random.between(1.5, 3), velocity);
  given("a particle thrown from {} at {}", show(start), show(velocity));
  const auto path = [=](double t) -> Vec3 {
    return start + t * velocity - Vec3(0, g * t * t / 2, 0);
  };
  const std::vector<Moment> run = simulate(scene, 1.5, scene.staging.dt);
  ghost([=](double t) { return ghostBall(path(t), 0.03); });
  // Verlet's method is exact for a parabola, so the steps may be few, which keeps the rounding
  // small. The path stays within 10 m. A guard on Δt takes less off each stride than rounding may.
  const double tolerance = driftOf(10, run.size());
  EXPECT_TRUE(throughout(
      run, "height (m)", [](const Moment& at) { return at[0].position.y(); },
      [&](double t) { return path(t).y(); }, tolerance));
  EXPECT_TRUE(
      near("its place at the end", run.back()[0].position, path(run.back().time), 2 * tolerance));
}

}  // namespace
}  // namespace tumble::particles
