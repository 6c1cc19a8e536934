// spheres.collide and spheres.demo: many spheres at once, and over time.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

/// Enough overlap for any contact test, in m.
constexpr double slightOverlap = 1e-4;

RigidBody ballAt(const Vec3& position, double radius, double mass, double restitution) {
  RigidBody ball = solidBody(Shape::sphere(radius), mass, "ball");
  ball.position = position;
  ball.restitution = restitution;
  return ball;
}

CHECK("spheres.collide.pairs") {
  const double dt = 1.0 / 120;
  const double e = random.between(0.4, 0.8);
  const double speed = random.between(2, 4);
  Bodies bodies{floorBody(), ballAt({0, 0.3 - slightOverlap, 0}, 0.3, drawMass(), e)};
  bodies[1].velocity = -speed * upwards;
  std::vector<Vec3> normals{upwards};
  for (const double x : {-4.0, 4.0}) {
    const Vec3 normal = normals.emplace_back(random.direction());
    bodies.push_back(ballAt({x, 3, 0}, 0.2, drawMass(), e));
    bodies.push_back(
        ballAt(bodies.back().position + (0.6 - slightOverlap) * normal, 0.4, drawMass(), e));
    bodies.back().velocity = -speed * normal;
  }
  const Scene scene = sceneOf(bodies, dt, withSpheres, weightless);
  given("one call of collide on three separate pairs, {}", listOf(scene));
  solution.load(scene);
  const Bodies after = bodiesAfter(scene, solution.collide());

  std::vector<double> parting;
  for (std::size_t i = 0; i < 3; ++i) {
    parting.push_back((after[2 * i + 1].velocity - after[2 * i].velocity).dot(normals[i]));
  }
  const auto untouched = std::count_if(parting.begin(), parting.end(),
                                       [&](double u) { return std::abs(u + speed) < 1e-9; });
  for (std::size_t i = 0; i < 3; ++i) {
    // A Baumgarte term may add up to the overlap per step.
    REQUIRE(near(fmt::format("parting speed of bodies {} and {}", 2 * i + 1, 2 * i + 2), parting[i],
                 e * speed, 2 * slightOverlap / dt)
                .suspectIf("no-effect", untouched == 3)
                .suspectIf("first-contact", untouched == 2));
  }
}

// A row of four equal elastic balls is struck at one end. Passing the blow along takes three sweeps
// at most. Solving all contacts together takes more, but each sweep halves what is left, and the
// handout asks for ten.
CHECK("spheres.collide.chain") {
  const double mass = drawMass();
  const double speed = random.between(2, 4);
  const Vec3 along = random.direction();
  // Whatever the order of a single sweep, it runs against the blow in one of the two directions.
  for (const double direction : {1.0, -1.0}) {
    Bodies row;
    for (int i = 0; i < 4; ++i)
      row.push_back(ballAt(i * (0.6 - slightOverlap) * along, 0.3, mass, 1));
    (direction > 0 ? row.front() : row.back()).velocity = direction * speed * along;
    const Scene scene = sceneOf(row, 1.0 / 120, withSpheres, weightless);
    given("one call of collide on a row of touching balls, {}", listOf(scene));
    solution.load(scene);
    const Bodies after = bodiesAfter(scene, solution.collide());

    // Two pairs that do not touch each other need only one sweep.
    Scene apart = scene;
    for (std::size_t i = 0; i < 4; ++i) {
      apart.bodies[i].body.velocity = (i % 2 == 0 ? speed : 0) * along;
      if (i >= 2) apart.bodies[i].body.position += along;
    }
    solution.load(apart);
    const Bodies pairs = bodiesAfter(apart, solution.collide());
    const bool sweepsOnce =
        pairs[1].velocity.norm() > speed / 2 && pairs[3].velocity.norm() > speed / 2;
    Vec3 total = after[0].velocity;
    for (std::size_t i = 1; i < after.size(); ++i) {
      REQUIRE(atMost(fmt::format("closing speed of bodies {} and {} afterwards", i, i + 1),
                     (after[i - 1].velocity - after[i].velocity).dot(along), 0.05 * speed)
                  .suspectIf("single-sweep", sweepsOnce));
      total += after[i].velocity;
    }
    REQUIRE(exactly("total momentum", total * mass, along * (direction * speed * mass)));
  }
}

/// In the assignment's order a resting body sinks by g·dt each second, so the steps are short.
constexpr double tableStep = 1e-3;

/// A ball that starts without spin slows at μg and spins up at 5μg/2r, until it rolls.
RigidBody slidAndRolled(RigidBody ball, double time) {
  const double slowing = ball.friction * earthGravity;
  const double sliding = std::min(time, 2 * ball.velocity.norm() / (7 * slowing));
  const Vec3 ahead = ball.velocity.normalized();
  const Vec3 spinUp = 2.5 * slowing / ball.shape.radius() * upwards.cross(ahead);
  const double lag = sliding * (time - sliding / 2);  // the integral of the time spent sliding
  ball.position += time * ball.velocity - slowing * lag * ahead;
  ball.rotation = turnBy(lag * spinUp) * ball.rotation;
  ball.velocity -= slowing * sliding * ahead;
  ball.angularVelocity = sliding * spinUp;
  return ball;
}

// Friction acts at the contact, so the angular momentum about that point is kept: m·v₀·r becomes
// (m·r² + I)·v/r, and v = 5/7·v₀.
MOTION_CHECK("spheres.demo.rolling") {
  const double radius = random.between(0.25, 0.4);
  RigidBody ball = ballAt({0, radius, 0}, radius, drawMass(), 0);
  ball.friction = random.between(0.3, 0.5);
  ball.velocity = random.across(upwards);
  ball.velocity *= random.between(1.5, 2.5);
  const Scene scene = sceneOf({floorBody(), ball}, tableStep, withSpheres, onEarth);
  given("a ball slides onto the floor without spin, {}", listOf(scene));
  // It rolls after 2v₀/7μg, which is under 0.25 s.
  const double duration = 0.4;

  // The contact may be anywhere in the overlap. Sinking by d shortens the arm by up to d/r, which
  // changes either speed by less than that. We allow twice as much.
  const double tolerance = 2 * earthGravity * tableStep * duration / radius * ball.velocity.norm();
  expecting([ball](double time) { return Bodies{slidAndRolled(ball, time)}; });
  const RigidBody end = simulate(scene, duration, 0.01, [&](double time, const Bodies& now) {
    const RigidBody exact = slidAndRolled(ball, time);
    plot("horizontal speed (m/s)", time, acrossNormal(now[1].velocity, upwards).norm(),
         exact.velocity.norm(), tolerance);
    plot("spin (rad/s)", time, now[1].angularVelocity.norm(), exact.angularVelocity.norm(),
         tolerance / radius);
  })[1];
  const Vec3 rolling = ball.velocity * 5 / 7;
  REQUIRE(near("horizontal velocity at 0.4 s", acrossNormal(end.velocity, upwards), rolling,
               tolerance));
  REQUIRE(
      near("ω at 0.4 s", end.angularVelocity, upwards.cross(rolling) / radius, tolerance / radius));
}

MOTION_CHECK("spheres.demo.billiards") {
  const double radius = 0.2;
  const double mass = drawMass();
  const Quat table = turnBy(random.between(0, 6.28) * upwards);
  const double aim = random.between(-0.03, 0.03);
  Bodies bodies{floorBody()};
  for (const Vec3& spot :
       {Vec3(-0.6, 0, aim), Vec3(0, 0, 0), Vec3(0.37, 0, 0.21), Vec3(0.37, 0, -0.21)}) {
    bodies.push_back(ballAt(table * spot + radius * upwards, radius, mass, 0.9));
    bodies.back().friction = 0.3;
  }
  bodies[0].restitution = 0;
  bodies[1].velocity = table * Vec3(random.between(2, 2.5), 0, 0);
  const Scene scene = sceneOf(bodies, tableStep, withSpheres, onEarth);
  given("a cue ball strikes three others, {}", listOf(scene));
  const double duration = 1;
  const double sinking = earthGravity * tableStep * duration;
  const Bodies end = simulate(scene, duration, 0.02, [&](double time, const Bodies& now) {
    plot("height of the cue ball (m)", time, now[1].position.y(), radius, 3 * sinking);
    double kinetic = 0;
    for (std::size_t i = 1; i < now.size(); ++i) kinetic += energyOf(now[i], weightless);
    plot("kinetic energy, which must not rise (J)", time, kinetic, energyOf(bodies[1], weightless));
  });

  const double speed = bodies[1].velocity.norm();
  double energy = 0;
  for (std::size_t i = 1; i < end.size(); ++i) {
    const std::string ball = fmt::format(" of body {} at 1 s", i + 1);
    REQUIRE(near("height" + ball, end[i].position.y(), radius, 3 * sinking));
    // Rolling, up to the error of an arm that is short by the sinking.
    const Vec3 slip = acrossNormal(velocityAt(end[i], end[i].position - radius * upwards), upwards);
    REQUIRE(atMost("slip on the table" + ball, slip.norm(), 2 * sinking / radius * speed));
    energy += energyOf(end[i], weightless);
  }
  REQUIRE(atMost("kinetic energy at 1 s", energy, energyOf(bodies[1], weightless)));
  // The head ball passes the blow on to the two behind it, which take over half of its speed.
  REQUIRE(atLeast("speed of the faster back ball at 1 s",
                  std::max(end[3].velocity.norm(), end[4].velocity.norm()), 0.15 * speed));
}

}  // namespace
}  // namespace tumble::rigid
