// base.velocity: Newton's and Euler's equations over one step.
#include "grader/rigid-bodies/checks/spin_suspects.hpp"

namespace tumble::rigid {
namespace {

/// Schemes for ω agree to first order. They differ by a fraction of about κ·|ω|·dt, where κ, the
/// ratio of the largest moment to the least, is under 6 for the boxes drawn. With |ω| < 5 rad/s and
/// this step, that is under 0.3%.
constexpr double shortStep = 1e-4;
constexpr double schemeSpread = 0.01;

CHECK("base.velocity.gravity") {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const Vec3 g = random.vector(2, 9);
    const double dt = random.between(0.005, 0.03);
    given("{}\nvelocityUpdate with gravity {}, dt = {}", describe(body), show(g), show(dt));
    const RigidBody after = solution.update(body, "v", g, dt);
    const Vec3 right = g * dt;
    REQUIRE(exactly("change of velocity", Vec3(after.velocity - body.velocity), right)
                .suspect("gravity-as-force", right / body.mass)
                .suspect("gravity-times-mass", right * body.mass)
                .suspect("no-dt", g)
                .suspect("gravity-twice", right * 2)
                .suspect("gravity-constant", onEarth * dt)
                .suspect("gravity-constant", upwards * right.y())
                .suspect("sign", right * -1)
                .suspect("replaces", Vec3(right - body.velocity))
                .suspect("term-missing", right * 0)
                .suspectIfNan("uninitialised"));
    REQUIRE(exactly("position, which should not change", after.position, body.position)
                .suspect("moves-early", Vec3(body.position + dt * body.velocity))
                .suspect("moves-early", Vec3(body.position + dt * after.velocity)));
  }
}

CHECK("base.velocity.force") {
  for (int draw = 0; draw < draws; ++draw) {
    RigidBody body = drawBox();
    body.force = random.vector(2, 9);
    const double dt = random.between(0.005, 0.03);
    given("{}\nvelocityUpdate with no gravity, dt = {}", describe(body), show(dt));
    const Vec3 right = body.force / body.mass * dt;
    REQUIRE(exactly("velocity", solution.update(body, "v", weightless, dt).velocity, right)
                .suspect("mass-missing", right * body.mass)
                .suspect("not-inverted", right * (body.mass * body.mass))
                .suspect("no-dt", right / dt)
                .suspect("sign", right * -1)
                .suspect("gravity-constant", Vec3(right + onEarth * dt))
                .suspect("term-missing", right * 0)
                .suspectIfNan("uninitialised"));
  }
}

CHECK("base.velocity.torque") {
  for (int draw = 0; draw < draws; ++draw) {
    RigidBody body = drawBox();
    body.torque = random.vector(1, 4);
    given("{}\nvelocityUpdate with dt = {}", describe(body), shortStep);
    const Vec3 got = solution.update(body, "v", weightless, shortStep).angularVelocity / shortStep;
    const Vec3 right = tensorOf(body).inverse() * body.torque;
    Comparison rate = near("change of ω per second", got, right, schemeSpread * right.norm());
    rate.suspect("sign", right * -1)
        .suspectIf("term-missing", got.isZero(0))
        .suspect("no-dt", right / shortStep);
    REQUIRE(suspectInertia(rate, body, body.torque));
  }
}

CHECK("base.velocity.clear") {
  RigidBody body = drawSphere();
  body.force = random.vector(2, 9);
  body.torque = random.vector(1, 4);
  const double dt = 0.01;
  given("{}\ntwo steps of dt = {} with no gravity, and no new force or torque", describe(body), dt);
  const RigidBody once = solution.update(body, "v", weightless, dt);
  REQUIRE(holds(!once.velocity.isZero(0), "the force has no effect in the first step"));
  RigidBody twice = solution.update(body, "vv", weightless, dt);
  // Clearing them in the position update serves just as well.
  if (!once.force.isZero(0) || !once.torque.isZero(0)) {
    twice = solution.update(body, "vpv", weightless, dt);
  }
  REQUIRE(exactly("velocity after the second step", twice.velocity, once.velocity)
              .suspectIf("not-cleared", twice.force == body.force));
  REQUIRE(exactly("ω after the second step", twice.angularVelocity, once.angularVelocity)
              .suspectIf("not-cleared", twice.torque == body.torque));
}

// With no torque the angular momentum is constant, although the inertia turns with the body.
CHECK("base.velocity.gyroscopic") {
  for (int draw = 0; draw < draws; ++draw) {
    RigidBody body = drawBox();
    body.angularVelocity = body.rotation * random.vector(1, 2.5);
    given("{}\none free step of dt = {}", describe(body), shortStep);
    const Vec3& spin = body.angularVelocity;
    RigidBody after = solution.update(body, "v", weightless, shortStep);
    // A solution that keeps L changes ω when the body turns, so the position update counts too. One
    // that has changed ω already is not held up by a position update that is missing or broken.
    try {
      const RigidBody turned = solution.update(body, "vp", weightless, shortStep);
      if (turned.angularVelocity != after.angularVelocity) entangledWith("base.position");
      after = turned;
    } catch (const SolutionFault&) {
      entangledWith("base.position");
      if (after.angularVelocity.isApprox(spin, 1e-9)) throw;
    }
    const Vec3 got = (after.angularVelocity - spin) / shortStep;
    const Vec3 torque = (tensorOf(body) * spin).cross(spin);
    const Vec3 bodyTorque = (body.inertia * spin).cross(spin);
    const Mat3 inverse = tensorOf(body).inverse();
    const Vec3 right = inverse * torque;
    Comparison rate = near("change of ω per second", got, right, schemeSpread * right.norm());
    rate.suspectIf("no-gyroscopic", got.norm() < 1e-6)
        .suspect("gyroscopic-sign", right * -1)
        .suspect("gyroscopic-twice", right * 2)
        .suspect("body-tensor", Vec3(body.inverseInertia() * bodyTorque))
        .suspect("body-tensor", Vec3(inverse * bodyTorque))
        .suspect("no-dt", right / shortStep);
    REQUIRE(suspectInertia(rate, body, torque));
  }
}

}  // namespace
}  // namespace tumble::rigid
