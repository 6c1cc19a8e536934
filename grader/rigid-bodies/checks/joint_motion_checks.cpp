// joints.solve and joints.demo: jointed bodies over time, by any method.
#include <numbers>

#include "grader/rigid-bodies/checks/joint_fixture.hpp"

namespace tumble::rigid {
namespace {

using JointsSolve = JointCheck;
using JointsDemo = JointCheck;

// Two free bodies are pulled apart by opposite forces, and swing about their joint. What one gains,
// the other must lose.
TEST_F(JointsSolve, Pair) {
  Scene scene = sceneOf({drawLink(), drawLink()}, jointStep, withJoints, weightless);
  RigidBody& a = scene.bodies[0].body;
  RigidBody& b = scene.bodies[1].body;
  const Vec3 pivot = random.vector(0.5, 2);
  const Vec3 drift = random.vector(0.3, 0.6);
  const Quat heading = random.rotation();
  // It speeds them apart at about g, so they swing much as a pendulum does.
  const double pull = 11 * a.mass * b.mass / (a.mass + b.mass);
  for (RigidBody* link : {&a, &b}) {
    const double side = link == &a ? 1 : -1;
    const double tilt = side * random.between(0.9, 1.1);
    link->rotation = heading * turnBy(tilt * random.across(upwards));
    link->position = pivot + link->rotation * Vec3(0, side * 0.3, 0);
    link->angularVelocity = link->rotation * random.vector(0.3, 0.6);
    link->velocity = drift + link->angularVelocity.cross(link->position - pivot);
    link->force = heading * Vec3(side * pull * upwards);
  }
  join(scene, 1, 2, pivot);
  const Vec3 momentum = a.mass * a.velocity + b.mass * b.velocity;
  const double duration = 3;
  // Every method pushes the two equally and oppositely, so only rounding is left. It is worst where
  // velocities come from differences of positions: 2·10⁻⁷ m over dt, for 6 kg, in every step.
  const double tolerance = 2e-7 / jointStep * 6 * duration / jointStep;
  const Bodies end = simulateJoined(scene, duration, 0.2, [&](double time, const Bodies& now) {
    const Vec3 total = a.mass * now[0].velocity + b.mass * now[1].velocity;
    plot("change of the total momentum (kg m/s)", time, (total - momentum).norm(), 0, tolerance);
    const auto isFree = [&](const RigidBody& start, const RigidBody& body) {
      return body.velocity.isApprox(start.velocity + time * start.force / start.mass, negligible);
    };
    const bool oneIsFree = isFree(a, now[0]) != isFree(b, now[1]);
    EXPECT_TRUE(near(fmt::format("total momentum at {:.2f} s", time), total, momentum, tolerance)
                    .suspectIf("one-body", oneIsFree));
  });
  EXPECT_TRUE(holds(anglesBetween(a.rotation, end[0].rotation).norm() > 1e-3,
                    "the bodies have not turned"));
}

// An anchor moves on an arc, but each step follows the tangent, and opens the joint by ½·ω²·r·dt².
TEST_F(JointsSolve, Drift) {
  RigidBody beam = drawBox();
  beam.fixed = true;
  Scene scene = sceneOf({beam}, jointStep, withJoints, onEarth);
  RigidBody link = drawLink();
  link.rotation = turnBy(random.between(1.3, 1.5) * Vec3::UnitZ());
  link.rotation = turnBy(random.between(0, 6.28) * upwards) * link.rotation;
  hang(scene, link, 1, beam.position + random.vector(0.1, 0.3));
  double previous = 0;
  double fastestGrowth = 0;
  double lowest = INFINITY;
  simulateJoined(scene, 6, 0.1, [&](double time, const Bodies& now) {
    const double gap = widestGap(scene, now);
    fastestGrowth = std::max(fastestGrowth, std::abs(gap - previous));
    previous = gap;
    lowest = std::min(lowest, now[1].position.y());
    const double moved = (now[0].position - beam.position).norm() +
                         anglesBetween(beam.rotation, now[0].rotation).norm();
    EXPECT_TRUE(atMost(fmt::format("how far the fixed body has moved and turned by {:.2f} s", time),
                       moved, negligible)
                    .suspectIf("fixed-moves", true));
    EXPECT_TRUE(
        atMost(fmt::format("gap of the joint at {:.2f} s", time), gap, allowedGap)
            .suspectIf("no-drift-correction", time > 0.6 && fastestGrowth < allowedGap / 3));
  });
  EXPECT_TRUE(atLeast("how far the link has swung down", scene.bodies[1].body.position.y() - lowest,
                      link.shape.halfSizes().y() / 3));
}

// A compound pendulum of amplitude θ has the period 2π·√(I/m·g·d)·(1 + θ²/16), where I is the
// moment about the pivot and d the distance from there to the centre.
TEST_F(JointsSolve, Period) {
  const double amplitude = 0.2;
  Scene scene = sceneOf({}, jointStep, withJoints, onEarth);
  RigidBody link = drawLink();
  const Quat heading = turnBy(random.between(0, 6.28) * upwards);
  link.rotation = heading * turnBy(amplitude * Vec3::UnitZ());
  const Vec3 pivot = random.vector(0.5, 2);
  hang(scene, link, 0, pivot);
  const double d = link.shape.halfSizes().y();
  const double moment = link.inertia(2, 2) + link.mass * d * d;
  const double period = 2 * std::numbers::pi * std::sqrt(moment / (link.mass * earthGravity * d)) *
                        (1 + amplitude * amplitude / 16);

  const auto exactSwing = [=](double time) {
    const double angle = amplitude * std::cos(2 * std::numbers::pi * time / period);
    RigidBody exact = turnedTo(link, heading * turnBy(angle * Vec3::UnitZ()));
    exact.position = pivot - exact.rotation * Vec3(d * upwards);
    return Bodies{exact};
  };
  expecting(exactSwing);
  const Vec3 sideways = heading * Vec3::UnitX();
  const auto sideOf = [&](const Bodies& now) { return (now[0].position - pivot).dot(sideways); };

  std::vector<double> crossings;
  double lastTime = 0;
  double lastSide = 1;
  simulateJoined(scene, 1.5 * period, 0.025, [&](double time, const Bodies& now) {
    const double side = sideOf(now);
    plot("swing to the side (m)", time, side, sideOf(exactSwing(time)));
    if (side * lastSide < 0)
      crossings.push_back(time - (time - lastTime) * side / (side - lastSide));
    lastTime = time;
    lastSide = side;
  });
  ASSERT_TRUE(
      holds(crossings.size() >= 3, fmt::format("it passes the bottom {} times in {} s, and not 3",
                                               crossings.size(), show(1.5 * period))));
  // A gap lengthens the pendulum, and the period goes with the root of the length.
  EXPECT_TRUE(near("period", crossings[2] - crossings[0], period, period * allowedGap / d / 2));
}

TEST_F(JointsDemo, Pendulum) {
  Scene scene = sceneOf({}, jointStep, withJoints, onEarth);
  const Quat heading = turnBy(random.between(0, 6.28) * upwards);
  const Vec3 pivot = random.vector(0.5, 2);
  Vec3 top = pivot;
  double start = 0;
  double drop = 0;
  double hanging = 0;
  for (BodyId from = 0; from < 3; ++from) {
    RigidBody link = drawLink();
    link.rotation = heading * turnBy(Vec3{random.between(-0.2, 0.2), 0, random.between(0.8, 1)});
    top = hang(scene, link, from, top);
    const RigidBody& hung = scene.bodies.back().body;
    start += energyOf(hung, onEarth);
    hanging += 2 * link.shape.halfSizes().y();
    drop += link.mass * earthGravity *
            (hung.position.y() - pivot.y() + hanging - link.shape.halfSizes().y());
  }
  double farthest = 0;
  simulateJoined(scene, 4.5, 0.1, [&](double time, const Bodies& now) {
    double energy = 0;
    for (const RigidBody& link : now) energy += energyOf(link, onEarth);
    plot("energy gained (J)", time, std::max(energy - start, 0.0), 0, 0.2 * drop);
    // Symplectic Euler's energy wavers by about ω·dt of the swing's, which is under 10% here.
    EXPECT_TRUE(atMost(fmt::format("energy gained by {:.2f} s", time), energy - start, 0.2 * drop));
    farthest = std::max(farthest, (pivot - now[2].position).dot(heading * Vec3::UnitX()));
  });
  // It starts over 1 m to the other side.
  EXPECT_TRUE(atLeast("how far the last link swings past the bottom", farthest, 0.5));
}

}  // namespace
}  // namespace tumble::rigid
