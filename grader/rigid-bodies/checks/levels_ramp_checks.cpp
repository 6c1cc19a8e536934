// levels.demo: a ball goes over hundreds of triangles as it would over a plane.
#include "grader/rigid-bodies/checks/levels_fixture.hpp"

namespace tumble::rigid {
namespace {

constexpr double rampStep = 2e-4;

class LevelsDemo : public LevelCheck {
 protected:
  /// The ball on a square of 512 triangles, 4 m wide. `turn` takes the square out of the plane y =
  /// 0.
  Scene sceneOn(const Quat& turn, RigidBody ball, double sunk, const Vec3& gravity) {
    constexpr std::size_t lines = 17;
    TriangleMesh square;
    square.addGrid(lines, lines, [](std::size_t i, std::size_t j) {
      return Vec3(static_cast<double>(i) / 4 - 2, 0, static_cast<double>(j) / 4 - 2);
    });
    const Placing place{turn, random.vector(0.5, 1)};
    RigidBody ground = meshBody(place(square));
    ground.friction = ball.friction;
    ground.restitution = ball.restitution;
    ball.position =
        place({random.between(-0.1, 0.1), ball.shape.radius() - sunk, random.between(-0.1, 0.1)});
    return sceneOf({ground, ball}, rampStep, withSpheres, gravity);
  }
};

TEST_F(LevelsDemo, Ramp) {
  const double radius = random.between(0.25, 0.4), slope = random.between(0.25, 0.4);
  RigidBody ball = solidBody(Shape::sphere(radius), drawMass(), "ball");
  // Rolling takes 2/7 tan θ, which is under 0.13. This gives that even with μ² for μ.
  ball.friction = random.between(0.65, 0.8);
  const Quat turn = turnBy(random.between(0, 6.28) * upwards) * turnBy(slope * Vec3::UnitZ());
  const Scene scene = sceneOn(turn, ball, 0, onEarth);
  given("a ball starts from rest on a ramp with a slope of {} rad, {}", show(slope), listOf(scene));

  const double duration = 1, acceleration = 5.0 / 7 * earthGravity * std::sin(slope);
  // As in spheres.demo.rolling, sinking by d changes a speed by less than d/r, and we allow twice
  // that. The ball may also fall through the slop before it is held, which costs it nothing
  // downhill.
  const double sinking = earthGravity * rampStep * duration + countedOverlap;
  const double tolerance = 2 * sinking / radius * acceleration * duration;
  const Vec3 downhill = turn * -Vec3::UnitX();
  const RigidBody end = simulate(scene, duration, 0.02, [&](double time, const Bodies& now) {
    plot("speed downhill (m/s)", time, now[1].velocity.dot(downhill), acceleration * time,
         tolerance);
  })[1];
  const Vec3 normal = turn * upwards, rolling = acceleration * duration * downhill;
  EXPECT_TRUE(near("velocity along the ramp at 1 s", acrossNormal(end.velocity, normal), rolling,
                   tolerance));
  EXPECT_TRUE(
      near("ω at 1 s", end.angularVelocity, normal.cross(rolling) / radius, tolerance / radius));
}

// A bump at a depth d has a normal that leans by up to √(2d/r), which is over 0.2 here. A solution
// may push the ball out of the floor, but that is straight up, and gravity brings it down again.
TEST_F(LevelsDemo, Seams) {
  RigidBody ball = solidBody(Shape::sphere(random.between(0.25, 0.4)), drawMass(), "ball");
  ball.velocity = random.between(2.5, 3) * random.across(upwards);
  const Scene scene = sceneOn(turnBy(random.between(0, 6.28) * upwards), ball, 0.01, onEarth);
  given("a ball without friction slides over a flat floor, 1 cm deep in it, {}", listOf(scene));

  const double duration = 0.6, tolerance = negligible * ball.velocity.norm();
  const RigidBody end = simulate(scene, duration, 0.01, [&](double time, const Bodies& now) {
    plot("horizontal speed (m/s)", time, acrossNormal(now[1].velocity, upwards).norm(),
         ball.velocity.norm(), tolerance);
  })[1];
  EXPECT_TRUE(near("horizontal velocity at 0.6 s", acrossNormal(end.velocity, upwards),
                   ball.velocity, tolerance));
  const double sinking = earthGravity * rampStep * duration + countedOverlap;
  EXPECT_TRUE(atMost("how much further it has sunk",
                     scene.bodies[1].body.position.y() - end.position.y(), 2 * sinking));
}

}  // namespace
}  // namespace tumble::rigid
