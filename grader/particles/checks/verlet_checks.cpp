// The part `verlet`.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

CHECK("verlet.integrate.coast") {
  const double dt = random.between(0.01, 0.05);
  const Particle old = drawParticle(dt);
  given("{}, and at {} one step before, with no force", describe(old), show(old.previous));
  Particle now = old;
  solution.change("integrate", std::tie(now), Vec3(0, 0, 0), dt);
  REQUIRE(exactly("its move", now.position - old.position, old.position - old.previous)
              .suspect("no-effect", Vec3(0, 0, 0)));
  REQUIRE(exactly("`previous` afterwards", now.previous, old.position)
              .suspect("previous-stale", old.previous)
              .suspect("previous-late", now.position));
}

CHECK("verlet.integrate.gravity") {
  const double dt = random.between(0.01, 0.05);
  const Vec3 gravity = random.vector(2, 9);
  const Particle old = drawParticle();
  given("{}, at rest, in gravity {} for {} s", describe(old), show(gravity), show(dt));
  Particle now = old;
  solution.change("integrate", std::tie(now), gravity, dt);
  REQUIRE(exactly("its move", now.position - old.position, dt * dt * gravity)
              .suspect("dt-once", dt * gravity)
              .suspect("half-acceleration", dt * dt / 2 * gravity));
}

CHECK("verlet.integrate.force") {
  const double dt = random.between(0.01, 0.05);
  Particle old = drawParticle();
  old.force = random.vector(2, 9);
  given("{}, at rest, with the force {} for {} s", describe(old), show(old.force), show(dt));
  Particle now = old;
  solution.change("integrate", std::tie(now), Vec3(0, 0, 0), dt);
  REQUIRE(exactly("its move", now.position - old.position, dt * dt / old.mass * old.force)
              .suspect("no-mass", dt * dt * old.force));
  REQUIRE(exactly("`force` afterwards", now.force, Vec3(0, 0, 0)).suspect("force-kept", old.force));
}

CHECK("verlet.integrate.pinned") {
  Particle old = drawParticle();
  old.force = random.vector(2, 9);
  for (const bool pinned : {false, true}) {
    old.pinned = pinned;
    given("{}, in gravity and with the force {}", describe(old), show(old.force));
    Particle now = old;
    solution.change("integrate", std::tie(now), Vec3(0, -g, 0), 0.02);
    REQUIRE(pinned ? exactly("its move", now.position - old.position, Vec3(0, 0, 0))
                         .suspectIf("pinned-moves", true)
                   : holds(now.position != old.position, "it is not pinned, but does not move"));
  }
}

MOTION_CHECK("verlet.demo.fall") {
  Scene scene;
  scene.staging.dt = 0.01;
  const Vec3 start = random.vector(1, 2);
  const Vec3 velocity = random.vector(1, 3) + Vec3(0, 6, 0);
  place(scene, start, random.between(1.5, 3), velocity);
  given("a particle thrown from {} at {}", show(start), show(velocity));
  const auto path = [=](double t) -> Vec3 {
    return start + t * velocity - Vec3(0, g * t * t / 2, 0);
  };
  const std::vector<Moment> run = simulate(scene, 1.5, 0.03);
  ghost([=](double t) { return ghostBall(path(t), 0.03); });
  // Verlet's method is exact for a parabola. This leaves room for a factor in single precision,
  // whose error of 6·10⁻⁸ in each of 150 steps adds up over a path of some 10 m.
  constexpr double tolerance = 1e-4;
  REQUIRE(throughout(
      run, "height (m)", [](const Moment& at) { return at[0].position.y(); },
      [&](double t) { return path(t).y(); }, tolerance));
  REQUIRE(
      near("its place at the end", run.back()[0].position, path(run.back().time), 2 * tolerance));
}

}  // namespace
}  // namespace tumble::particles
