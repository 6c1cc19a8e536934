// The checks that a student's kit does not have. Each asks what the handout asks, in a setting that
// no visible check has, so a solution that is merely fitted to the visible ones fails here.
#include "grader/rigid-bodies/checks/contact_fixture.hpp"
#include "grader/rigid-bodies/checks/impact.hpp"
#include "grader/rigid-bodies/checks/joint_fixture.hpp"
#include "grader/rigid-bodies/checks/stack_fixture.hpp"

namespace tumble::rigid {
namespace {

using BaseImpulse = RigidCheck;
using BasePosition = RigidCheck;
using SpheresBounce = ImpactCheck;
using JointsSolve = JointCheck;
using StackingLayers = StackCheck;
// A suite has one fixture, so where the visible checks have their own, the part names the suite.
using Boxes = ContactCheck;

// Momentum and angular momentum add up over several blows.
TEST_F(BaseImpulse, Sequence) {
  const RigidBody body = moving(random.below(2) == 0 ? drawBox() : drawSphere());
  std::vector<std::pair<Vec3, Vec3>> blows;
  Vec3 momentum = body.mass * body.velocity;
  Vec3 angularMomentum = angularMomentumAbout(body, body.position);
  // The terms may cancel, so the allowance goes by their sizes.
  double largest = std::max(momentum.norm(), angularMomentum.norm());
  std::string list;
  for (int blow = 0; blow < 3; ++blow) {
    const Vec3 impulse = random.vector(0.5, 3);
    const Vec3 arm = random.vector(0.05, 0.4);
    blows.emplace_back(impulse, body.position + arm);
    momentum += impulse;
    largest = std::max(largest, impulse.norm());
    angularMomentum += arm.cross(impulse);
    list += fmt::format("\nimpulse {} at {}", show(impulse), show(blows.back().second));
  }
  given("{}{}", describe(body), list);
  const RigidBody struck = solution.applyImpulses(body, blows);
  RigidBody after = body;
  after.velocity = struck.velocity;
  after.angularVelocity = struck.angularVelocity;
  EXPECT_TRUE(near("momentum", body.mass * after.velocity, momentum, typedConstant * largest));
  EXPECT_TRUE(near("angular momentum about the centre", angularMomentumAbout(after, body.position),
                   angularMomentum, typedConstant * largest));
}

// Many short steps at a constant spin make one large turn. Each errs by at most its angle squared,
// a typed constant and its rounding.
TEST_F(BasePosition, Steady) {
  const RigidBody body = heavy(moving(drawSphere()));
  const double dt = 2e-3;
  const int steps = 300;
  given("{}\n{} position updates with dt = {}", describe(body), steps, dt);
  const RigidBody after = solution.update(body, std::string(steps, 'p'), weightless, dt);
  const Quat right = turnBy(steps * dt * body.angularVelocity) * body.rotation;
  const double angle = dt * body.angularVelocity.norm();
  EXPECT_TRUE(atMost("angle from the exact rotation", anglesBetween(right, after.rotation).norm(),
                     steps * (angle * (angle + typedConstant) + roundingOf(1))));
}

// The outcome cannot depend on which body is called a, on the unit of mass or on the observer.
TEST_F(SpheresBounce, Symmetry) {
  for (int draw = 0; draw < draws; ++draw) {
    const Impact first = drawSpheres();
    const Vec3& normal = first.contact.normal;
    const auto kick = [&](const Impact& before, const Impact& after) {
      return (after.pair.a.velocity - before.pair.a.velocity).dot(normal);
    };
    const double expected = kick(first, resolve(first));
    EXPECT_TRUE(holds(expected > negligible, "a is not pushed away from b"));

    Impact second = first.swapped();
    // No further, or an inverse mass or a moment of inertia would be negligible.
    const double scale = draw % 2 == 0 ? 100 : 0.2;
    const Vec3 drift = random.vector(5, 10);
    for (RigidBody* body : {&second.pair.a, &second.pair.b}) {
      body->mass *= scale;
      body->inertia *= scale;
      body->velocity += drift;
    }
    EXPECT_TRUE(
        near(fmt::format(
                 "change of b's velocity along the normal, against that with the names exchanged, "
                 "the masses divided by {} and {} taken off both velocities",
                 scale, show(drift)),
             -kick(second.swapped(), resolve(second).swapped()), -expected, speedTolerance(first)));
  }
}

// One plank lies across another, so that no corner of either is inside the other.
TEST_F(Boxes, BoxCrossed) {
  for (int draw = 0; draw < draws; ++draw) {
    const Shape plank = Shape::box(Vec3{random.between(0.5, 0.7), 0.1, random.between(0.18, 0.24)});
    Pair pair{solidBody(plank, 1), solidBody(plank, 1)};
    pair.a.rotation = turnBy(random.between(1.3, 1.8) * upwards);
    pair.a.position = random.vector(0.01, 0.05);
    pair.a.position.y() = 0.2 - random.between(0.002, 0.005);
    Vec3 normal = upwards;
    pair = anywhere(pair, normal);
    requireBoxesTouching(pair, test(pair), normal);
  }
}

// Three links hang between two points of the world, with a fourth dangling from the middle one.
TEST_F(JointsSolve, Loop) {
  Scene scene = sceneOf({}, jointStep, withJoints, onEarth);
  const Quat swung = turnBy(random.between(1, 1.2) * Vec3::UnitX());
  Vec3 top = random.vector(0.5, 2);
  BodyId from = 0;
  for (const double angle : {0.5, 1.6, 2.6}) {
    top = hang(scene, turnedTo(drawLink(), swung * turnBy(angle * Vec3::UnitZ())), from++, top);
  }
  join(scene, 0, 3, top);
  hang(scene, turnedTo(drawLink(), swung), 2, Vec3(scene.bodies[1].body.position));
  double farthest = 0;
  simulateJoined(scene, 3.6, 0.2, [&](double, const Bodies& now) {
    farthest = std::max(farthest, (now[3].position - scene.bodies[3].body.position).norm());
  });
  EXPECT_TRUE(atLeast("how far the dangling link has swung", farthest, 0.2));
}

// A large ball rests on the floor and also on a small one that is wedged under its side.
TEST_F(StackingLayers, Wedge) {
  const double large = random.between(0.8, 1);
  const double small = random.between(0.08, 0.11);
  Pile pile = floorPile();
  const BodyId top = pile.addColumn({1, 1}, large, 0).front();
  // Two balls that touch each other and the floor stand 2·√(r₁r₂) apart.
  const BodyId wedge = pile.addColumn({1}, small, 2 * std::sqrt(large * small)).front();
  const Vec3 normal = (pile[top].position - pile[wedge].position).normalized();
  pile.support(wedge, top, pile[wedge].position + small * normal, normal);
  requireSupportsFirst(pile);
}

}  // namespace
}  // namespace tumble::rigid
