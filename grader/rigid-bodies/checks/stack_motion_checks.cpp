// stacking.order and stacking.demo: columns of balls that must not sink.
#include "grader/rigid-bodies/checks/stack_fixture.hpp"

namespace tumble::rigid {
namespace {

using StackingOrder = StackCheck;
using StackingDemo = StackCheck;

constexpr double stackStep = 1.0 / 120;
/// How far a body falls from rest in one step.
constexpr double oneFall = earthGravity * stackStep * stackStep;

/// How far the top of n balls can come down in a right solution. If push-out opens every contact,
/// the k-th ball falls for k steps before it is caught: n(n + 1)/2 falls in all. We allow twice
/// that, and the slop of each contact.
double allowedSinking(double balls) {
  return balls * (balls + 1) * oneFall + balls * negligible;
}

/// Holds the balls of a scene in a tube, as the assignment suggests for a stack of spheres.
void holdInTube(Scene& scene, double until) {
  for (SceneBody& entry : scene.bodies) {
    if (!entry.body.fixed) entry.tubeUntil = until;
  }
}

// After the position update, shock propagation comes too late: the column sinks one fall a step.
TEST_F(StackingOrder, Rest) {
  Pile pile = floorPile();
  pile.addColumn({drawMass(), 40, 400}, 0.25, 0, 1e-4);
  pile.bodies[0] = floorLike(pile[2]);
  Scene scene = sceneOf(pile.bodies, stackStep, withStacking, onEarth);
  holdInTube(scene, 1);
  const RigidBody loose = ballAt({1, 2, 0}, 0.25, 1, "loose ball");
  scene.bodies.push_back({loose, true});
  given("a column at rest, and a ball that falls beside it, {}", listOf(scene));
  expecting([bodies = pile.bodies](double) { return bodies; });
  const double height = pile.bodies.back().position.y();
  Bodies end;
  try {
    end = simulate(scene, 60 * stackStep, 4 * stackStep, [&](double time, const Bodies& now) {
      plot("height of the top ball (m)", time, now[3].position.y(), height, allowedSinking(3));
    });
  } catch (const SolutionFault& fault) {
    if (fault.kind == SolutionFault::Kind::Stub) throw;
    try {
      load(sceneOf({loose}, stackStep, baseOnly, onEarth));
      solution.advance(2);
    } catch (const SolutionFault&) {
      entangledWith("base.step");
    }
    throw;
  }
  // A step that moves nothing has not earned this.
  EXPECT_TRUE(holds(end.back().position.y() < loose.position.y() - negligible,
                    "the loose ball has not fallen"));
  // Any fault in the order or the forces of a step can make a column sink.
  entangledWith("base.step");
  const RigidBody& top = end[3];
  const double sinking = height - top.position.y();
  EXPECT_TRUE(atMost("how far the top ball has sunk after 60 steps", sinking, allowedSinking(3))
                  .suspectIf("shock-late", top.velocity.norm() < 0.1 * earthGravity * stackStep));
}

TEST_F(StackingDemo, Tube) {
  const double radius = 0.25;
  const double release = 2;
  std::vector<double> masses;
  while (masses.size() < 10) masses.push_back(random.between(0.8, 2));
  Pile pile = floorPile();
  const std::vector<BodyId> ids = pile.addColumn(masses, radius, 0, 1e-4);
  // The balls have no restitution, so that it does not matter how two are combined.
  for (const BodyId id : ids) pile.bodies[id - 1].friction = 0.3;
  pile.bodies[0] = floorLike(pile[2]);
  Scene scene = sceneOf(pile.bodies, stackStep, withStacking, onEarth);
  holdInTube(scene, release);

  const Vec3 side = random.across(upwards);
  RigidBody bullet = ballAt(pile[ids[4]].position + 2.2 * radius * side, radius, 4, "bullet");
  bullet.velocity = -6 * side;
  scene.bodies.push_back({bullet, true, release});
  given("ten balls in a tube, which is taken away at 2 s as body 12 enters, {}", listOf(scene));

  expecting(
      [bodies = pile.bodies, release](double time) { return time <= release ? bodies : Bodies{}; });
  const double height = pile[ids.back()].position.y();
  const Bodies end = simulate(scene, release + 0.9, 0.25, [&](double time, const Bodies& now) {
    if (time > release) return;
    const double top = now[ids.back() - 1].position.y();
    plot("height of the top ball (m)", time, top, height, allowedSinking(10));
    EXPECT_TRUE(near(fmt::format("height of the top ball at {:.2f} s", time), top, height,
                     allowedSinking(10)));
  });
  // With one ball knocked out, those above it come down by its diameter.
  EXPECT_TRUE(atLeast("how far the top ball has fallen 0.9 s after the blow",
                      height - end[ids.back() - 1].position.y(), 1.5 * radius));
  EXPECT_TRUE(atLeast("distance from the ball that was hit to the one that was on it",
                      (end[ids[4] - 1].position - end[ids[5] - 1].position).norm(), 3 * radius));
}

}  // namespace
}  // namespace tumble::rigid
