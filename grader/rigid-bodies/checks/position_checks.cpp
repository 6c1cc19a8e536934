// base.position and base.step: the second half of symplectic Euler, and the order of the two.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

CHECK("base.position.linear") {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const double dt = random.between(0.005, 0.03);
    given("{}\npositionUpdate with dt = {}", describe(body), show(dt));
    const RigidBody after = solution.update(body, "p", weightless, dt);
    const Vec3 right = body.velocity * dt;
    REQUIRE(exactly("change of position", Vec3(after.position - body.position), right)
                .suspect("no-dt", body.velocity)
                .suspect("sign", right * -1)
                .suspect("double-rotation", body.rotation * right)
                .suspectIfNan("uninitialised"));
  }
}

// Explicit Euler converges too, so only a single step can tell the two apart.
CHECK("base.position.order") {
  const RigidBody body = moving(drawSphere());
  const double dt = random.between(0.02, 0.05);
  given("{}\nvelocityUpdate, then positionUpdate, with gravity {} and dt = {}", describe(body),
        show(onEarth), show(dt));
  const RigidBody after = solution.update(body, "vp", onEarth, dt);
  REQUIRE(exactly("change of position", Vec3(after.position - body.position), after.velocity * dt)
              .suspect("old-velocity", body.velocity * dt)
              .suspect("old-velocity", Vec3((body.velocity + after.velocity) * dt / 2)));
}

CHECK("base.position.rotation") {
  // Any first-order scheme turns by the angle θ = |ω|·dt to within θ², so by ω to within |ω|·θ.
  const double dt = 0.002;
  for (int draw = 0; draw < draws; ++draw) {
    // A sphere's spin is constant, however the solution stores it.
    const RigidBody body = moving(drawSphere());
    given("{}\npositionUpdate with dt = {}", describe(body), dt);
    const Quat& q = body.rotation;
    const Vec3& w = body.angularVelocity;
    const Vec3 got = anglesBetween(q, solution.update(body, "p", weightless, dt).rotation) / dt;
    REQUIRE(near("turn per second, in world space", got, w, w.squaredNorm() * dt)
                .suspect("spin-on-right", q * w)
                .suspect("quaternion-order", Vec3(w.y(), w.z(), 0))
                .suspect("half-missing", w * 2)
                .suspect("half-twice", w / 2)
                .suspect("sign", w * -1)
                .suspect("no-dt", w.normalized() * (2 * std::atan(w.norm() / 2) / dt))
                .suspect("no-dt", anglesBetween(q, turnBy(w) * q) / dt)
                .suspect("term-missing", w * 0)
                .suspectIfNan("uninitialised"));
  }
  const RigidBody box = moving(drawBox());
  given("{}\npositionUpdate with dt = {}", describe(box), dt);
  const Mat3 inertia = solution.update(box, "p", weightless, dt).inertia;
  REQUIRE(exactly("body.inertia, which should not change", inertia, box.inertia)
              .suspectIf("inertia-rotated",
                         std::abs(inertia.trace() / box.inertia.trace() - 1) < 1e-6));
}

CHECK("base.position.unit") {
  const RigidBody body = moving(drawSphere());
  const double dt = 0.05;
  given("{}\n20 position updates with dt = {}", describe(body), dt);
  const Quat q = solution.update(body, std::string(20, 'p'), weightless, dt).rotation;
  REQUIRE(
      exactly("length of the quaternion", q.norm(), 1).suspectIf("not-normalised", q.norm() > 1));
  REQUIRE(holds(anglesBetween(body.rotation, q).norm() > 1e-6, "the body has not turned"));
}

CHECK("base.position.still") {
  RigidBody body = drawBox();
  body.velocity = random.vector(0.5, 2);
  given("{}, with no spin\npositionUpdate with dt = 0.01", describe(body));
  const RigidBody after = solution.update(body, "p", weightless, 0.01);
  REQUIRE(near("turn", anglesBetween(body.rotation, after.rotation), Vec3::Zero(), 1e-6)
              .suspectIfNan("zero-spin"));
  REQUIRE(holds(after.position != body.position, "the body has not moved"));
}

// In n substeps a body falls by g·dt²·(n + 1)/2n if each takes the new velocity: between a half and
// the whole of g·dt². With the old velocity it is (n − 1)/2n, which is less than a half.
MOTION_CHECK("base.step.order") {
  RigidBody body = drawSphere();
  body.angularVelocity = random.vector(0.8, 2.5);
  body.velocity.x() = random.between(1, 2);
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
  const double elapsed = (after.position - body.position).x() / body.velocity.x();
  Comparison change = exactly("change of velocity", after.velocity - body.velocity, onEarth * dt);
  REQUIRE(
      change.suspect("step-length", onEarth * elapsed).suspect("gravity-twice", onEarth * 2 * dt));
  REQUIRE(exactly("level distance covered", elapsed * body.velocity.x(), dt * body.velocity.x()));
  const double fall = (body.position - after.position).y() / (earthGravity * dt * dt);
  REQUIRE(near("the fall, as a fraction of g·dt²", fall, 0.75, 0.25 + 1e-6)
              .suspectIf("old-velocity", fall > -1e-6 && fall < 0.5));
}

}  // namespace
}  // namespace tumble::rigid
