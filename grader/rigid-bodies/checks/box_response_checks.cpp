// boxes.response: impulses that turn a body. A box is judged by how the solution bounces spheres.
#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {
namespace {

class BoxesResponse : public ImpactCheck {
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
    impact.pair.b.mass = immenseMass;
    impact.setRestitution(random.between(0.55, 0.85));
    // These checks belong to the box extension, so they count only once it has been begun.
    given("{}", describe(impact.pair));
    contactsOf(impact.pair);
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
  Comparison bounceRatio(const Impact& before, bool spins) {
    const Impact spheres = asSpheres(before);
    given("{}\nresolveContact", describe(spheres.pair));
    const double own = probeSpheres(spheres).normalSpeed();
    const Impact after = resolve(before);
    const double u = before.normalSpeed();
    const double e = before.pair.a.restitution;
    const double tolerance = speedTolerance(before);
    std::vector<double> speeds{-e * u};
    if (std::abs(own - u) > 2 * tolerance) speeds.push_back(own);
    Comparison speed = near("relative velocity along the normal afterwards", after.normalSpeed(),
                            acceptedAmong(after.normalSpeed(), speeds, tolerance), tolerance);
    if (speed.passed()) return speed;

    blameSpheres(spheres);
    const double right =
        mobilityWith(before, [](const RigidBody& body) { return Mat3(tensorOf(body).inverse()); });
    const auto with = [&](const auto& inverse) {
      return u - (1 + e) * u * right / mobilityWith(before, inverse);
    };
    const Vec3 centres = before.pair.a.velocity - before.pair.b.velocity;
    speed.suspect("no-lever", with([](const RigidBody&) { return Mat3(Mat3::Zero()); }))
        .suspect("body-tensor", with([](const RigidBody& body) { return body.inverseInertia(); }))
        .suspect("not-inverted", with(tensorOf))
        .suspect("tensor-transposed", with([](const RigidBody& body) {
                   return Mat3(turnOf(body).transpose() * body.inverseInertia() * turnOf(body));
                 }))
        .suspect("cross-reversed",
                 with([](const RigidBody& body) { return Mat3(-tensorOf(body).inverse()); }));
    if (spins) speed.suspect("centre-velocity", u - (1 + e) * centres.dot(before.contact.normal));
    return speed;
  }

 private:
  /// The same impact, with a sphere of the same mass in place of each box.
  static Impact asSpheres(const Impact& impact) {
    Impact spheres = impact;
    for (RigidBody* body : {&spheres.pair.a, &spheres.pair.b}) {
      if (body->fixed) continue;
      const double side = body == &spheres.pair.a ? 1 : -1;
      body->shape = Shape::sphere(0.25);
      body->inertia = body->mass * trueMoment(body->shape);
      body->position = impact.contact.point + side * 0.25 * impact.contact.normal;
    }
    spheres.setRelativeVelocity(impact.relativeVelocity());
    return spheres;
  }

  /// A crash on spheres is no fault of the code for boxes.
  Impact probeSpheres(const Impact& spheres) {
    try {
      return probe(spheres);
    } catch (const SolutionFault& fault) {
      if (fault.kind == SolutionFault::Kind::Stub) throw;
      entangledWith("spheres.bounce");
      entangledWith("spheres.friction");
      throw;
    }
  }

  /// A box cannot be judged if spheres bounce by no one ratio, since the effective mass is then
  /// wrong before any lever comes into it; if they do not bounce at all; or if friction acts where
  /// there is none.
  void blameSpheres(const Impact& spheres) {
    Impact lopsided = spheres;
    lopsided.pair.a.mass *= 2.7;
    lopsided.pair.a.inertia *= 5;
    lopsided.pair.b.mass *= 4;
    const auto differ = [&](double first, double second) {
      return !(std::abs(first - second) <= speedTolerance(spheres));
    };
    const double u = spheres.normalSpeed();
    const Impact own = probeSpheres(spheres);
    const bool byOneRatio = !differ(own.normalSpeed(), probeSpheres(lopsided).normalSpeed());
    if (!byOneRatio || !differ(own.normalSpeed(), u)) entangledWith("spheres.bounce");

    Impact headOn = spheres;
    for (RigidBody* body : {&headOn.pair.a, &headOn.pair.b})
      body->velocity = body->angularVelocity = Vec3::Zero();
    headOn.setRelativeVelocity(u * spheres.contact.normal);
    if (differ((own.slip() - spheres.slip()).norm(), 0) || probeSpheres(headOn).slip().hasNaN())
      entangledWith("spheres.friction");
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

TEST_F(BoxesResponse, Lever) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawCornerOnFloor();
    approach(before, random.between(2, 4));
    EXPECT_TRUE(bounceRatio(before, false));
  }
}

TEST_F(BoxesResponse, Spin) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawCornerOnFloor();
    // The floor becomes the top face of a second box, which is hit off its centre.
    RigidBody& lower = before.pair.b = solidBody(Shape::box(drawHalfSizes()), 1, "lower box");
    lower.rotation = turnBy(random.between(1, 5) * upwards);
    lower.position = lower.rotation * lower.shape.halfSizes().cwiseProduct(Vec3(0.7, -1, -0.6));
    before.setRestitution(before.pair.a.restitution);
    before.pair = {moving(before.pair.a), moving(before.pair.b)};
    approach(before, random.between(3, 4));
    EXPECT_TRUE(bounceRatio(before, true));
  }
}

}  // namespace
}  // namespace tumble::rigid
