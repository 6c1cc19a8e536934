// base.velocity: Newton's and Euler's equations over one step.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

/// Long enough that a body turns by more than a negligible angle, and that the change of ω stands
/// clear of its rounding.
constexpr double shortStep = 2e-3;

/// Schemes for ω agree to first order. They differ by a fraction of about κ·|ω|·dt, where κ, the
/// ratio of the largest moment to the least, is under 6 for the boxes drawn. Each check below keeps
/// what it sees of that under 1%.
constexpr double schemeSpread = 0.01 + typedConstant;

class BaseVelocity : public RigidCheck {
 protected:
  /// A box at rest, under a torque that gives it less than 0.6 rad/s in a short step.
  RigidBody drawTwistedBox() {
    RigidBody body = drawBox();
    body.torque = body.mass * random.vector(1, 4);
    given("{}\nvelocityUpdate with dt = {}", describe(body), shortStep);
    return body;
  }

  /// The spin that a solution which keeps L shows later, if the velocity update leaves it at zero.
  Vec3 belatedSpin(const RigidBody& body) {
    try {
      return solution.update(body, "vpv", weightless, shortStep).angularVelocity;
    } catch (const SolutionFault&) {
      return Vec3::Zero();
    }
  }

  /// With no torque the angular momentum is constant, although the inertia turns with the body.
  /// Unless `atOnce`, a solution that keeps L may take until its next step to work out ω.
  void requireWobble(bool atOnce) {
    RigidBody body = drawBox();
    body.angularVelocity = body.rotation * random.vector(1.5, 2.5);
    given("{}\nvelocityUpdate, then positionUpdate, with dt = {}", describe(body), shortStep);
    const Vec3& spin = body.angularVelocity;
    const double noise = roundingOf(2 * spin.norm()) / shortStep;

    const Wobble unturned = wobbleAfter(body, "v");
    const bool keepsSpin = !(unturned.rate.norm() <= noise);
    Wobble got = unturned;
    Vec3 belated = Vec3::Zero();
    // A solution that keeps L changes ω when the body turns, so the position update counts too. One
    // that has changed ω already is not held up by a position update that is missing or broken.
    try {
      got = wobbleAfter(body, "vp");
      for (const char* order : {"vpv", "vpvp"}) {
        if (got.rate.norm() <= noise && belated.norm() <= noise)
          belated = wobbleAfter(body, order).rate;
      }
    } catch (const SolutionFault&) {
      entangledWith("base.position");
      if (!keepsSpin) throw;
    }
    const bool isLate = belated.norm() > noise;
    if (isLate && !atOnce) got.rate = belated;
    if (!((got.rate - unturned.rate).norm() <= noise)) entangledWith("base.position");

    const Vec3 torque = (tensorOf(body) * spin).cross(spin);
    const Vec3 bodyTorque = (body.inertia * spin).cross(spin);
    const Mat3 inverse = tensorOf(body).inverse();
    const Vec3 right = inverse * torque;
    const auto against = [&](const Vec3& expected) {
      return near("change of ω per second, as the mean for this spin and its reverse", got.rate,
                  expected, schemeSpread * expected.norm() + noise);
    };
    // A wrong turn is the position update's fault, if L has been kept through it.
    const bool followsOwnTurn = got.byOwnTurn.norm() > 3 * noise && against(got.byOwnTurn).passed();
    Comparison rate = against(followsOwnTurn ? got.byOwnTurn : right);
    rate.suspectIf("stale-spin", isLate && atOnce)
        .suspectIf("no-gyroscopic", got.rate.norm() <= noise)
        .suspect("gyroscopic-twice", right * 2)
        .suspect("body-tensor", body.inverseInertia() * bodyTorque)
        .suspect("body-tensor", inverse * bodyTorque);
    EXPECT_TRUE(suspectInertia(rate, body, torque));
  }

 private:
  struct Wobble {
    Vec3 rate = Vec3::Zero();       ///< the change of ω per second
    Vec3 byOwnTurn = Vec3::Zero();  ///< what keeps L through the turn that the solution made
  };

  /// The gyroscopic term is the same for ω and −ω. Damping, the loss to a guard and the schemes'
  /// second-order terms all change sign, so the mean of the two runs is free of them.
  Wobble wobbleAfter(const RigidBody& body, const std::string& order) {
    Wobble mean;
    for (const double sign : {1.0, -1.0}) {
      RigidBody start = body;
      start.angularVelocity *= sign;
      const RigidBody after = solution.update(start, order, weightless, shortStep);
      const RigidBody turned = turnedTo(start, after.rotation);
      const Vec3 kept = tensorOf(turned).inverse() * angularMomentumAbout(start, start.position);
      mean.rate += (after.angularVelocity - start.angularVelocity) / (2 * shortStep);
      mean.byOwnTurn += (kept - start.angularVelocity) / (2 * shortStep);
    }
    return mean;
  }
};

TEST_F(BaseVelocity, Gravity) {
  // In one step a slight damping would pass for a typed constant, but not in 200.
  const RigidBody ball = heavy(moving(drawSphere()));
  const std::string coasting = describe(ball) + "\n200 velocity updates with no gravity, dt = 0.02";
  given("{}", coasting);
  const RigidBody coasted = solution.update(ball, std::string(200, 'v'), weightless, 0.02);
  const bool damped = hasShrunk(ball.velocity, coasted.velocity);

  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const Vec3 g = random.vector(2, 9);
    const double dt = random.between(0.005, 0.03);
    given("{}\nvelocityUpdate with gravity {}, dt = {}", describe(body), show(g), show(dt));
    const RigidBody after = solution.update(body, "v", g, dt);
    const Vec3 right = g * dt;
    const Vec3 change = after.velocity - body.velocity;
    EXPECT_TRUE(closely("change of velocity", change, right, body.velocity.norm())
                    .suspectIf("damped", damped)
                    .suspect("gravity-as-force", right / body.mass)
                    .suspect("gravity-times-mass", right * body.mass)
                    .suspect("gravity-constant", onEarth * dt)
                    .suspect("gravity-constant", upwards * right.y())
                    .suspectIfNan("uninitialised"));
    EXPECT_TRUE(samePlace(body, after)
                    .suspect("moves-early", body.position + dt * body.velocity)
                    .suspect("moves-early", body.position + dt * after.velocity));
    EXPECT_TRUE(
        sameRotation(body, after).suspectIf("moves-early", after.rotation.coeffs().allFinite()));
    EXPECT_TRUE(sameInertia(body, after));
  }

  given("{}", coasting);
  EXPECT_TRUE(closely("velocity", coasted.velocity, ball.velocity).suspectIf("damped", damped));
  // A spin that is lost in other ways is the business of the checks of torque.
  if (hasShrunk(ball.angularVelocity, coasted.angularVelocity)) {
    EXPECT_TRUE(
        closely("ω", coasted.angularVelocity, ball.angularVelocity).suspectIf("damped", true));
  }
}

TEST_F(BaseVelocity, Force) {
  for (int draw = 0; draw < draws; ++draw) {
    RigidBody body = drawBox();
    body.force = random.vector(2, 9);
    const double dt = random.between(0.005, 0.03);
    given("{}\nvelocityUpdate with no gravity, dt = {}", describe(body), show(dt));
    const Vec3 right = body.force / body.mass * dt;
    EXPECT_TRUE(closely("velocity", solution.update(body, "v", weightless, dt).velocity, right)
                    .suspect("not-inverted", right * (body.mass * body.mass))
                    .suspect("gravity-constant", right + onEarth * dt)
                    .suspectIfNan("uninitialised"));
  }
}

TEST_F(BaseVelocity, Torque) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = drawTwistedBox();
    const Vec3 spin = solution.update(body, "v", weightless, shortStep).angularVelocity;
    const Vec3 got = (spin.isZero(0) ? belatedSpin(body) : spin) / shortStep;
    const Vec3 right = tensorOf(body).inverse() * body.torque;
    Comparison rate = near("change of ω per second", got, right, schemeSpread * right.norm());
    EXPECT_TRUE(suspectInertia(rate, body, body.torque));
  }
}

TEST_F(BaseVelocity, Clear) {
  RigidBody body = drawSphere();
  body.force = random.vector(2, 9);
  body.torque = random.vector(1, 4);
  const double dt = 0.01;
  given("{}\ntwo steps of dt = {} with no gravity, and no new force or torque", describe(body), dt);
  const RigidBody once = solution.update(body, "v", weightless, dt);
  EXPECT_TRUE(holds(!once.velocity.isZero(0), "the force has no effect in the first step"));
  RigidBody twice = solution.update(body, "vv", weightless, dt);
  // Clearing them in the position update serves just as well.
  if (!once.force.isZero(0) || !once.torque.isZero(0)) {
    twice = solution.update(body, "vpv", weightless, dt);
  }
  EXPECT_TRUE(closely("velocity after the second step", twice.velocity, once.velocity)
                  .suspectIf("not-cleared", twice.force.isApprox(body.force, negligible)));
  EXPECT_TRUE(closely("ω after the second step", twice.angularVelocity, once.angularVelocity)
                  .suspectIf("not-cleared", twice.torque.isApprox(body.torque, negligible)));
}

TEST_F(BaseVelocity, Gyroscopic) {
  for (int draw = 0; draw < draws / 2; ++draw) requireWobble(false);
}

// When a hook returns, ω is that of the body as it is now.
TEST_F(BaseVelocity, Current) {
  const RigidBody body = drawTwistedBox();
  if (solution.update(body, "v", weightless, shortStep).angularVelocity.isZero(0)) {
    EXPECT_TRUE(
        holds(belatedSpin(body).isZero(0), "the torque does not show in ω until a later hook")
            .suspectIf("stale-spin", true));
  }
  for (int draw = 0; draw < 2; ++draw) requireWobble(true);
}

}  // namespace
}  // namespace tumble::rigid
