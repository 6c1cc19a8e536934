// boxes.collide and boxes.demo: boxes in whole scenes.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

using BoxesDemo = RigidCheck;

class BoxesCollide : public RigidCheck {
 protected:
  /// How deep the bodies lie in the floor, in m: past the slop at every corner of a tilted box.
  static constexpr double depth = 1.5 * countedOverlap;

  static Scene onFloor(Bodies bodies) {
    bodies.insert(bodies.begin(), floorLike(bodies[0]));
    return sceneOf(bodies, 1.0 / 240, withBoxes, weightless);
  }

  bool respondsTo(const RigidBody& body) {
    return !collided(onFloor({body}))[1].velocity.isApprox(body.velocity, negligible);
  }

  /// `collide` serves spheres too, so a fault that shows on them may be what fails a box. That goes
  /// for a crash, and for leaving some contacts closing, but not for doing nothing at all.
  /// Returns whether all is well with spheres.
  bool blameSpheres() {
    Bodies balls;
    for (const double x : {-1.0, 1.0}) {
      // The blow goes down one column and up the other, so one sweep cannot settle both.
      for (const double y : {0.2 - depth, 0.6 - 2 * depth, 1 - 3 * depth}) {
        balls.emplace_back(ballAt({x, 1 + y, 0}, 0.2, 1)).restitution = 1;
      }
    }
    balls[2].velocity = -2 * upwards;
    balls[3].velocity = 2 * upwards;
    try {
      const Bodies after = collided(onFloor(balls));
      const bool passesOn = after[1].velocity.y() < -0.1 && after[6].velocity.y() > 0.1;
      if (!passesOn) entangledWith("spheres.collide");
      return passesOn;
    } catch (const SolutionFault& fault) {
      if (fault.kind != SolutionFault::Kind::Stub) entangledWith("spheres.collide");
      return false;
    }
  }
};

// One box lies flat in the floor and rocks: its deepest corner goes down while its centre goes up.
// Another comes down flat, and must be stopped at each contact that the solution finds for it.
TEST_F(BoxesCollide, Landing) {
  const Shape slab = Shape::box({0.3, random.between(0.1, 0.2), 0.3});
  RigidBody box = solidBody(slab, drawMass(), "box");
  const Vec3 corner = box.shape.halfSizes().cwiseProduct(random.vector(0.5, 1).cwiseSign());
  const Vec3 low(corner.x(), -std::abs(corner.y()), corner.z());
  const Vec3 axis = upwards.cross(low).normalized();
  box.rotation = turnBy(1e-3 * axis);
  box.position.y() = box.shape.halfSizes().y() - depth;
  RigidBody flat = box;
  flat.position.x() = 2;
  flat.velocity = -upwards;
  box.velocity = 0.2 * upwards;
  box.angularVelocity = random.between(5, 7) * axis;
  const Scene scene = onFloor({box, flat});
  given("one call of collide, {}", listOf(scene));
  Contacts contacts;
  Bodies after;
  try {
    load(scene);
    contacts = solution.findContacts();
    solution.collide(scene.staging.dt);
    after = bodiesAfter(scene);
  } catch (const SolutionFault& fault) {
    if (fault.kind != SolutionFault::Kind::Stub) blameSpheres();
    throw;
  }

  const auto closing = [&](const RigidBody& body, const Vec3& bodyPoint) {
    return -velocityAt(body, placeOf(body, bodyPoint)).y();
  };
  Comparison rocking = atMost("closing speed of the deepest corner of body 2 afterwards",
                              closing(after[1], low), 0.05 * closing(box, low));
  double fastest = 0;
  for (const Contact& contact : contacts) {
    const Vec3 bodyPoint = flat.rotation.inverse() * (contact.point - flat.position);
    if (contact.a == 3) fastest = std::max(fastest, closing(after[2], bodyPoint));
  }
  // Each sweep over four corners leaves less than half of what was left, and there are ten.
  Comparison landing =
      atMost("fastest closing speed at a contact of body 3 afterwards", fastest, 0.05);
  const bool failsOnlyBoxes = !(rocking.passed() && landing.passed()) && blameSpheres();

  // If the first is left alone, two more boxes tell why: one comes down flat, and one rocks as this
  // does but touches with that corner only.
  RigidBody tipped = turnedTo(box, turnBy(0.2 * axis));
  tipped.position.y() -= placeOf(tipped, low).y() + depth;
  const bool overlooked = failsOnlyBoxes &&
                          after[1].angularVelocity.isApprox(box.angularVelocity, negligible) &&
                          respondsTo(flat);
  EXPECT_TRUE(rocking.suspectIf(overlooked && respondsTo(tipped) ? "averaged" : "centre-velocity",
                                overlooked));
  EXPECT_TRUE(landing);
}

TEST_F(BoxesDemo, Bowling) {
  const double dt = 1e-3;
  const Quat lane = turnBy(random.between(0, 6.28) * upwards);
  RigidBody ball = solidBody(Shape::sphere(0.15), random.between(5, 7), "ball");
  ball.velocity.x() = random.between(3, 3.5);
  ball.angularVelocity.z() = -ball.velocity.x() / 0.15;
  ball.position = Vec3(-0.2 * ball.velocity.x() - 0.23, 0.15, random.between(-0.02, 0.02));
  ball.friction = 0.2;
  RigidBody pin = solidBody(Shape::box({0.08, 0.3, 0.1}), random.between(0.8, 1.2), "pin");
  pin.position.y() = 0.3;
  pin.friction = 0.3;
  const Bodies start{floorLike(pin), movedBy(ball, lane), movedBy(pin, lane)};
  const Scene scene = sceneOf(start, dt, withBoxes, onEarth);
  given("a ball rolls into a pin after 0.2 s, {}", listOf(scene));

  const double duration = 0.9;
  // The assignment's order lets a body sink by g·dt each second. An impact adds a step's travel,
  // and a box that is held at one corner at a time sinks at the others meanwhile. Slop comes on
  // top.
  const double sinking = 4 * earthGravity * dt * duration + 2 * countedOverlap;
  const Bodies end = simulate(scene, duration, 0.05, [&](double time, const Bodies& now) {
    const std::string when = fmt::format(" at {:.2f} s", time);
    double depth = 0;
    for (const Vec3& corner : pin.shape.corners()) {
      depth = std::max(depth, -placeOf(now[2], corner).y());
    }
    const double overlap = std::max(0.15 - distanceFrom(now[2], now[1].position), 0.0);
    plot("depth of the pin in the floor (m)", time, depth, 0, sinking);
    plot("depth of the ball in the pin (m)", time, overlap, 0, sinking);
    if (time < 0.16) {
      EXPECT_TRUE(atMost("how far the standing pin has moved" + when,
                         (now[2].position - start[2].position).norm(), sinking));
    }
    EXPECT_TRUE(atMost("depth of a corner of the pin in the floor" + when, depth, sinking));
    EXPECT_TRUE(atMost("depth of the ball in the pin" + when, overlap, sinking));
  });
  // The ball is five times as heavy, so the pin leaves at over 2 m/s.
  EXPECT_TRUE(atLeast("how far the pin has moved at 0.9 s",
                      (end[2].position - start[2].position).norm(), 0.4));
  EXPECT_TRUE(atMost("energy at 0.9 s", energyOf(end[1], onEarth) + energyOf(end[2], onEarth),
                     energyOf(start[1], onEarth) + energyOf(start[2], onEarth)));
}

// A small box flies corner first into a large one, with no gravity.
TEST_F(BoxesDemo, Crates) {
  const Vec3 along = random.direction();
  const double speed = random.between(2, 3);
  RigidBody large = solidBody(Shape::box({0.6, 0.5, 0.7}), random.between(4, 6), "large box");
  large.rotation = turnBetween(upwards, -along);
  RigidBody small = solidBody(Shape::box({0.15, 0.18, 0.2}), random.between(1, 2), "small box");
  small.rotation = random.rotation();
  small.position = -0.9 * along + 0.1 * random.across(along);
  small.velocity = speed * along;
  large.restitution = small.restitution = 0.5;
  const Scene scene = sceneOf({small, large}, 2e-3, withBoxes, weightless);
  given("{}", listOf(scene));
  const Vec3 momentum = small.mass * small.velocity;
  const Bodies end = simulate(scene, 0.6, 0.05, [&](double time, const Bodies& now) {
    plot("total momentum along the flight (kg m/s)", time,
         along.dot(small.mass * now[0].velocity + large.mass * now[1].velocity), momentum.norm());
    plot("how far the small box's centre comes within 0.15 m of the large box (m)", time,
         std::max(0.15 - distanceFrom(now[1], now[0].position), 0.0), 0, 0.075);
    EXPECT_TRUE(atLeast(
        fmt::format("distance of the small box's centre from the large box at {:.2f} s", time),
        distanceFrom(now[1], now[0].position), 0.075));
  });
  EXPECT_TRUE(closely("total momentum at 0.6 s",
                      small.mass * end[0].velocity + large.mass * end[1].velocity, momentum));
  // Even with no bounce the two would end at one speed, which is twice this.
  EXPECT_TRUE(atLeast("speed of the large box at 0.6 s", end[1].velocity.dot(along),
                      0.5 * momentum.norm() / (small.mass + large.mass)));
  EXPECT_TRUE(atMost("energy at 0.6 s", energyOf(end[0], weightless) + energyOf(end[1], weightless),
                     energyOf(small, weightless)));
}

}  // namespace
}  // namespace tumble::rigid
