// spheres.collide and spheres.demo: many spheres at once, and over time.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

using SpheresDemo = RigidCheck;

RigidBody bouncyBall(const Vec3& position, double radius, double mass, double restitution) {
  RigidBody ball = ballAt(position, radius, mass, "ball");
  ball.restitution = restitution;
  return ball;
}

class SpheresCollide : public RigidCheck {
 protected:
  /// Equal elastic balls that touch, the first or the last of them moving into the others.
  static Bodies struckRow(int count, double mass, const Vec3& blow, bool atFront) {
    const Vec3 along = (atFront ? 1 : -1) * blow.normalized();
    Bodies row;
    for (int i = 0; i < count; ++i)
      row.push_back(bouncyBall(i * (0.6 - countedOverlap) * along, 0.3, mass, 1));
    (atFront ? row.front() : row.back()).velocity = blow;
    return row;
  }

  static Scene afloat(const Bodies& balls) {
    return sceneOf(balls, 1.0 / 120, withSpheres, weightless);
  }

  Bodies collidedRow(const Bodies& row) {
    given("one call of collide on a row of touching balls, {}", listOf(afloat(row)));
    return collided(afloat(row));
  }

  /// Two pairs that do not touch each other need only one sweep.
  bool sweepsOnce(double mass, const Vec3& blow) {
    Bodies balls = struckRow(4, mass, blow, true);
    balls[2].velocity = blow;
    for (RigidBody* ball : {&balls[2], &balls[3]}) ball->position += blow;
    const Bodies after = collided(afloat(balls));
    return std::min(after[1].velocity.norm(), after[3].velocity.norm()) > blow.norm() / 2;
  }
};

TEST_F(SpheresCollide, Pairs) {
  const double dt = 1.0 / 60;
  const double e = random.between(0.5, 0.75);
  const double speed = random.between(2, 4);
  RigidBody dropped = bouncyBall({0, 0.3 - countedOverlap, 0}, 0.3, drawMass(), e);
  dropped.velocity = -speed * upwards;
  Bodies bodies{floorLike(dropped), dropped};
  std::vector<Vec3> normals{upwards};
  for (const Vec3& centre : {Vec3(-4, 3, 0), Vec3(4, 3, 0)}) {
    const Vec3 normal = normals.emplace_back(random.direction());
    bodies.push_back(bouncyBall(centre, 0.2, drawMass(), e));
    bodies.push_back(bouncyBall(centre + (0.6 - countedOverlap) * normal, 0.4, drawMass(), e));
    bodies.back().velocity = -speed * normal;
  }
  RigidBody leaving = bouncyBall({0, 0.3 - countedOverlap, 4}, 0.3, drawMass(), e);
  leaving.velocity = speed * upwards + random.across(upwards);
  leaving.friction = 0.8;
  bodies.push_back(leaving);
  const Scene scene = sceneOf(bodies, dt, withSpheres, weightless);
  given("one call of collide on three pairs that close and one that parts, {}", listOf(scene));
  const Bodies after = collided(scene);

  std::vector<double> parting;
  for (std::size_t i = 0; i < 3; ++i) {
    parting.push_back((after[2 * i + 1].velocity - after[2 * i].velocity).dot(normals[i]));
  }
  const auto untouched =
      std::ranges::count_if(parting, [&](double u) { return std::abs(u + speed) < negligible; });
  for (std::size_t i = 0; i < 3; ++i) {
    // A Baumgarte term may add up to the overlap per step, but takes nothing away.
    std::vector<Comparison> ways;
    for (const double restitution : combinationsOf(e)) {
      const double push = parting[i] > restitution * speed ? countedOverlap / dt : 0;
      ways.push_back(near(fmt::format("parting speed of bodies {} and {}", 2 * i + 1, 2 * i + 2),
                          parting[i], restitution * speed, typedConstant * speed + push));
    }
    EXPECT_TRUE((ways.back().passed() ? ways.back() : ways.front())
                    .suspectIf("no-effect", untouched == 3)
                    .suspectIf("first-contact", untouched == 2));
  }
  const Vec3 change = after.back().velocity - leaving.velocity;
  EXPECT_TRUE(near("change of velocity of body 7, which is leaving the floor", change, Vec3::Zero(),
                   typedConstant * speed + countedOverlap / dt));
}

// A row of four equal elastic balls is struck at one end. Passing the blow along takes three sweeps
// at most. Solving all contacts together takes more, but each sweep halves what is left, and the
// handout asks for ten. By either method, those ten take some of the blow through a row of ten.
TEST_F(SpheresCollide, Chain) {
  const double mass = drawMass();
  const double speed = random.between(2, 4);
  const Vec3 along = random.direction();
  // Whatever the order of a single sweep, it runs against the blow in one of the two directions.
  for (const double direction : {1.0, -1.0}) {
    const Vec3 blow = direction * speed * along;
    const Bodies after = collidedRow(struckRow(4, mass, blow, direction > 0));
    Vec3 total = after[0].velocity;
    for (std::size_t i = 1; i < after.size(); ++i) {
      Comparison closing =
          atMost(fmt::format("closing speed of bodies {} and {} afterwards", i, i + 1),
                 (after[i - 1].velocity - after[i].velocity).dot(along), 0.05 * speed);
      EXPECT_TRUE(closing.suspectIf("single-sweep", !closing.passed() && sweepsOnce(mass, blow)));
      total += after[i].velocity;
    }
    EXPECT_TRUE(closely("total momentum", total * mass, blow * mass));
  }
  for (const double direction : {1.0, -1.0}) {
    const Bodies after = collidedRow(struckRow(10, mass, direction * speed * along, direction > 0));
    EXPECT_TRUE(holds(!(direction > 0 ? after.back() : after.front()).velocity.isZero(0),
                      "the blow has not reached the far end, which takes nine sweeps at most")
                    .suspectIf("few-sweeps", true));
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
TEST_F(SpheresDemo, Rolling) {
  const double radius = random.between(0.25, 0.4);
  RigidBody ball = bouncyBall({0, radius, 0}, radius, drawMass(), 0);
  ball.friction = random.between(0.65, 0.8);
  ball.velocity = random.across(upwards);
  ball.velocity *= random.between(1.5, 2.5);
  const Scene scene = sceneOf({floorLike(ball), ball}, tableStep, withSpheres, onEarth);
  given("a ball slides onto the floor without spin, {}", listOf(scene));
  // It rolls after 2v₀/7μg, which is under 0.18 s even with μ² for μ.
  const double duration = 0.3;

  // The contact may be anywhere in the overlap. Sinking by d shortens the arm by up to d/r, which
  // changes either speed by less than that. We allow twice as much.
  const double sinking = earthGravity * tableStep * duration + countedOverlap;
  const double tolerance = 2 * sinking / radius * ball.velocity.norm();
  expecting([ball](double time) { return Bodies{slidAndRolled(ball, time)}; });
  const RigidBody end = simulate(scene, duration, 0.01, [&](double time, const Bodies& now) {
    const RigidBody exact = slidAndRolled(ball, time);
    plot("horizontal speed (m/s)", time, acrossNormal(now[1].velocity, upwards).norm(),
         exact.velocity.norm(), tolerance);
    plot("spin (rad/s)", time, now[1].angularVelocity.norm(), exact.angularVelocity.norm(),
         tolerance / radius);
  })[1];
  const Vec3 rolling = ball.velocity * 5 / 7;
  EXPECT_TRUE(near("horizontal velocity at 0.3 s", acrossNormal(end.velocity, upwards), rolling,
                   tolerance));
  EXPECT_TRUE(
      near("ω at 0.3 s", end.angularVelocity, upwards.cross(rolling) / radius, tolerance / radius));
}

TEST_F(SpheresDemo, Billiards) {
  const double radius = 0.2;
  const double mass = drawMass();
  const Quat table = turnBy(random.between(0, 6.28) * upwards);
  const double aim = random.between(-0.03, 0.03);
  Bodies bodies{floorBody()};
  for (const Vec3& spot :
       {Vec3(-0.6, 0, aim), Vec3(0, 0, 0), Vec3(0.37, 0, 0.21), Vec3(0.37, 0, -0.21)}) {
    bodies.push_back(bouncyBall(table * spot + radius * upwards, radius, mass, 0.9));
  }
  for (RigidBody& body : bodies) body.friction = 0.5;
  bodies[0].restitution = 0;
  bodies[1].velocity = table * Vec3(random.between(2, 2.5), 0, 0);
  const Scene scene = sceneOf(bodies, tableStep, withSpheres, onEarth);
  given("a cue ball strikes three others, {}", listOf(scene));
  const double duration = 0.8;
  const double sinking = earthGravity * tableStep * duration + countedOverlap;
  // A late knock makes a ball slip for a moment, so its least slip in the last 0.1 s is what
  // counts.
  std::vector<double> slips(bodies.size(), INFINITY);
  const Bodies end = simulate(scene, duration, 0.04, [&](double time, const Bodies& now) {
    for (std::size_t i = 1; i < now.size() && time > duration - 0.1; ++i) {
      const Vec3 slip = velocityAt(now[i], now[i].position - radius * upwards);
      slips[i] = std::min(slips[i], acrossNormal(slip, upwards).norm());
    }
    plot("height of the cue ball (m)", time, now[1].position.y(), radius, 3 * sinking);
    double kinetic = 0;
    for (std::size_t i = 1; i < now.size(); ++i) kinetic += energyOf(now[i], weightless);
    plot("kinetic energy, which must not rise (J)", time, kinetic, energyOf(bodies[1], weightless));
  });

  const double speed = bodies[1].velocity.norm();
  double energy = 0;
  for (std::size_t i = 1; i < end.size(); ++i) {
    const std::string ball = fmt::format(" of body {} at 0.8 s", i + 1);
    EXPECT_TRUE(near("height" + ball, end[i].position.y(), radius, 3 * sinking));
    // Rolling, up to the error of an arm that is short by the sinking.
    EXPECT_TRUE(atMost("slip on the table" + ball, slips[i], 2 * sinking / radius * speed));
    energy += energyOf(end[i], weightless);
  }
  EXPECT_TRUE(atMost("kinetic energy at 0.8 s", energy, energyOf(bodies[1], weightless)));
  // The head ball passes the blow on to the two behind it, which take over half of its speed, or a
  // quarter where the bounce is dropped.
  EXPECT_TRUE(atLeast("speed of the faster back ball at 0.8 s",
                      std::max(end[3].velocity.norm(), end[4].velocity.norm()), 0.1 * speed));
}

}  // namespace
}  // namespace tumble::rigid
