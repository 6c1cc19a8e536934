// boxes.response, boxes.collide and boxes.demo: impulses that turn a body.
#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {
namespace {

class BoxImpactCheck : public ImpactCheck {
 public:
  using ImpactCheck::ImpactCheck;

 protected:
  /// A box of 1 kg that meets the floor with one corner, well to the side of its centre.
  Impact drawCornerOnFloor() {
    RigidBody box = solidBody(Shape::box(drawHalfSizes()), 1, "box");
    const Vec3 corner = box.shape.halfSizes().cwiseProduct(random.vector(0.5, 1).cwiseSign());
    // The shortest axis points most nearly down, which puts the corner furthest to the side.
    const Vec3 down = corner.cwiseInverse();
    box.rotation = turnBy(random.between(1, 5) * upwards) * turnBetween(down, -upwards);
    box.position = -(box.rotation * corner) - hairline * upwards;
    Impact impact{{box, floorBody()}, {Vec3::Zero(), upwards, hairline}};
    impact.setRestitution(random.between(0.55, 0.85));
    // These checks belong to the box extension, so they count only once it has been begun.
    given("{}", describe(impact.pair));
    solution.contacts(impact.pair);
    return impact;
  }

  /// Makes the bodies close at `speed`, with just the slip that the normal impulse will cancel. The
  /// impulse that sticks is then the frictionless one, so every friction method must agree on it.
  static void approach(Impact& impact, double speed) {
    const Vec3& n = impact.contact.normal;
    Vec3 kick = Vec3::Zero();
    for (const RigidBody* body : {&impact.pair.a, &impact.pair.b}) {
      const Vec3 arm = impact.contact.point - body->position;
      const Vec3 spin = tensorOf(*body).inverse() * arm.cross(n);
      if (!body->fixed) kick += n / body->mass + spin.cross(arm);
    }
    const double push = (1 + impact.pair.a.restitution) * speed / kick.dot(n);
    impact.setRelativeVelocity(-speed * n - push * acrossNormal(kick, n));
  }

  /// The parting speed per unit of approach. That is ε; but if the solution bounces spheres by some
  /// other ratio, it has lost those points already, and a box need only bounce as its spheres do.
  Comparison bounceRatio(const Impact& before, const Impact& after, bool spins) {
    Impact spheres = before;
    for (RigidBody* body : {&spheres.pair.a, &spheres.pair.b}) {
      if (body->fixed) continue;
      const double side = body == &spheres.pair.a ? 1 : -1;
      body->shape = Shape::sphere(0.25);
      body->inertia = body->mass * trueMoment(body->shape);
      body->position = before.contact.point + side * 0.25 * before.contact.normal;
    }
    spheres.setRelativeVelocity(before.relativeVelocity());
    const double u = before.normalSpeed();
    const double own = probe(spheres).normalSpeed();
    const double e = before.pair.a.restitution;
    const bool asSpheres =
        own > u + speedTolerance && std::abs(after.normalSpeed() - own) < speedTolerance;
    Comparison speed = near("relative velocity along the normal afterwards", after.normalSpeed(),
                            asSpheres ? own : -e * u, speedTolerance);
    const double right =
        mobilityWith(before, [](const RigidBody& body) { return Mat3(tensorOf(body).inverse()); });
    const auto with = [&](const auto& inverse) {
      return u - (1 + e) * u * right / mobilityWith(before, inverse);
    };
    const double centres =
        (before.pair.a.velocity - before.pair.b.velocity).dot(before.contact.normal);
    speed.suspect("no-lever", with([](const RigidBody&) { return Mat3(Mat3::Zero()); }))
        .suspect("body-tensor", with([](const RigidBody& body) { return body.inverseInertia(); }))
        .suspect("not-inverted", with(tensorOf))
        .suspect("tensor-transposed", with([](const RigidBody& body) {
                   return Mat3(turnOf(body).transpose() * body.inverseInertia() * turnOf(body));
                 }))
        .suspect("cross-reversed",
                 with([](const RigidBody& body) { return Mat3(-tensorOf(body).inverse()); }));
    if (spins) speed.suspect("centre-velocity", u - (1 + e) * centres);
    return speed;
  }

  /// The speed that a unit impulse gives the contact, were this each body's inverse inertia.
  static double mobilityWith(const Impact& impact,
                             const std::function<Mat3(const RigidBody&)>& inverse) {
    double sum = 0;
    for (const RigidBody* body : {&impact.pair.a, &impact.pair.b}) {
      const Vec3 lever = (impact.contact.point - body->position).cross(impact.contact.normal);
      if (!body->fixed) sum += 1 / body->mass + lever.dot(inverse(*body) * lever);
    }
    return sum;
  }
};

#define BOX_IMPACT_CHECK(id) TUMBLE_CHECK(BoxImpactCheck, id, false)

BOX_IMPACT_CHECK("boxes.response.lever") {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawCornerOnFloor();
    approach(before, random.between(2, 4));
    REQUIRE(bounceRatio(before, resolve(before), false));
  }
}

BOX_IMPACT_CHECK("boxes.response.spin") {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawCornerOnFloor();
    // The floor becomes the top face of a second box, which is hit off its centre.
    RigidBody& lower = before.pair.b = solidBody(Shape::box(drawHalfSizes()), 1, "lower box");
    lower.rotation = turnBy(random.between(1, 5) * upwards);
    lower.position =
        lower.rotation * Vec3(lower.shape.halfSizes().cwiseProduct(Vec3(0.7, -1, -0.6)));
    before.setRestitution(before.pair.a.restitution);
    before.pair = {moving(before.pair.a), moving(before.pair.b)};
    approach(before, random.between(3, 4));
    const Impact after = resolve(before);
    REQUIRE(bounceRatio(before, after, true));
  }
}

// A box lies flat in the floor and rocks: its deepest corner goes down while its centre goes up.
CHECK("boxes.collide.landing") {
  const double dt = 1.0 / 240;
  RigidBody box = solidBody(Shape::box({0.3, random.between(0.1, 0.2), 0.3}), drawMass(), "box");
  const Vec3 corner = box.shape.halfSizes().cwiseProduct(Vec3(random.vector(0.5, 1).cwiseSign()));
  const Vec3 low(corner.x(), -std::abs(corner.y()), corner.z());
  const Vec3 axis = upwards.cross(low).normalized();
  box.rotation = turnBy(2e-4 * axis);
  box.position.y() = box.shape.halfSizes().y() - 3e-4;
  box.velocity = 0.2 * upwards;
  box.angularVelocity = random.between(5, 7) * axis;
  const Scene scene = sceneOf({floorBody(), box}, dt, withBoxes, weightless);
  given("one call of collide, {}", listOf(scene));
  solution.load(scene);
  const Bodies after = bodiesAfter(scene, solution.collide());

  const auto closing = [&](const RigidBody& body) {
    return -velocityAt(body, placeOf(body, low)).y();
  };
  const bool untouched = after[1].angularVelocity == box.angularVelocity;
  // If it is left alone, two more boxes tell why: one comes down flat, and one rocks as this does
  // but touches with that corner only.
  const auto responds = [&](const RigidBody& other) {
    const Scene probe = sceneOf({floorBody(), other}, dt, withBoxes, weightless);
    solution.load(probe);
    return bodiesAfter(probe, solution.collide())[1].velocity != other.velocity;
  };
  RigidBody flat = box;
  flat.velocity = -upwards;
  RigidBody tipped = box;
  tipped.rotation = turnBy(0.2 * axis);
  tipped.position.y() -= placeOf(tipped, low).y() + 3e-4;
  const bool overlooked = untouched && responds(flat);
  REQUIRE(
      atMost("closing speed of the deepest corner afterwards", closing(after[1]),
             0.05 * closing(box))
          .suspectIf(overlooked && responds(tipped) ? "averaged" : "centre-velocity", overlooked));
}

MOTION_CHECK("boxes.demo.bowling") {
  const double dt = 1e-3;
  const Quat lane = turnBy(random.between(0, 6.28) * upwards);
  RigidBody ball = solidBody(Shape::sphere(0.15), random.between(5, 7), "ball");
  ball.velocity.x() = random.between(3, 3.5);
  ball.angularVelocity.z() = -ball.velocity.x() / 0.15;
  ball.position = Vec3(-0.3 * ball.velocity.x() - 0.23, 0.15, random.between(-0.02, 0.02));
  ball.friction = 0.2;
  RigidBody pin = solidBody(Shape::box({0.08, 0.3, 0.1}), random.between(0.8, 1.2), "pin");
  pin.position.y() = 0.3;
  pin.friction = 0.3;
  const Bodies start{floorBody(), movedBy(ball, lane, Vec3::Zero()),
                     movedBy(pin, lane, Vec3::Zero())};
  const Scene scene = sceneOf(start, dt, withBoxes, onEarth);
  given("a ball rolls into a pin after 0.3 s, {}", listOf(scene));

  const double duration = 1;
  // The assignment's order lets a body sink by g·dt each second. An impact adds a step's travel,
  // and a box that is held at one corner at a time sinks at the others meanwhile.
  const double sinking = 4 * earthGravity * dt * duration;
  const Bodies end = simulate(scene, duration, 0.05, [&](double time, const Bodies& now) {
    const std::string when = fmt::format(" at {:.2f} s", time);
    double depth = 0;
    for (const Vec3& corner : pin.shape.corners()) {
      depth = std::max(depth, -placeOf(now[2], corner).y());
    }
    const double overlap = std::max(0.15 - distanceFrom(now[2], now[1].position), 0.0);
    plot("depth of the pin in the floor (m)", time, depth, 0, sinking);
    plot("depth of the ball in the pin (m)", time, overlap, 0, sinking);
    if (time < 0.26) {
      REQUIRE(atMost("how far the standing pin has moved" + when,
                     (now[2].position - start[2].position).norm(), sinking));
    }
    REQUIRE(atMost("depth of a corner of the pin in the floor" + when, depth, sinking));
    REQUIRE(atMost("depth of the ball in the pin" + when, overlap, sinking));
  });
  // The ball is five times as heavy, so the pin leaves at over 2 m/s.
  REQUIRE(atLeast("how far the pin has moved at 1 s", (end[2].position - start[2].position).norm(),
                  0.4));
  REQUIRE(atMost("energy at 1 s", energyOf(end[1], onEarth) + energyOf(end[2], onEarth),
                 energyOf(start[1], onEarth) + energyOf(start[2], onEarth)));
}

// A small box flies corner first into a large one, with no gravity.
MOTION_CHECK("boxes.demo.crates") {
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
    REQUIRE(atLeast(
        fmt::format("distance of the small box's centre from the large box at {:.2f} s", time),
        distanceFrom(now[1], now[0].position), 0.075));
  });
  REQUIRE(exactly("total momentum at 0.6 s",
                  Vec3(small.mass * end[0].velocity + large.mass * end[1].velocity), momentum));
  // Even with no bounce the two would end at one speed, which is twice this.
  REQUIRE(atLeast("speed of the large box at 0.6 s", end[1].velocity.dot(along),
                  0.5 * momentum.norm() / (small.mass + large.mass)));
  REQUIRE(atMost("energy at 0.6 s", energyOf(end[0], weightless) + energyOf(end[1], weightless),
                 energyOf(small, weightless)));
}

}  // namespace
}  // namespace tumble::rigid
