// stacking.shock, stacking.order and stacking.demo: columns of balls that must not sink.
//
// A solution may begin with plain sweeps, as Guendelman et al. do. So these checks look only at how
// things end, and use masses so unequal that no number of plain sweeps could bring that about.
#include "grader/rigid-bodies/checks/stack_fixture.hpp"

namespace tumble::rigid {
namespace {

class ShockCheck : public StackCheck {
 public:
  using StackCheck::StackCheck;

 protected:
  /// One column, whose ball i + 1 has `ratio` times the mass of ball i and falls at `speeds[i]`.
  static Pile column(const std::vector<double>& speeds, double ratio, double restitution) {
    std::vector<double> masses;
    // Moderate enough to stay clear of the small thresholds that solutions guard divisions with.
    for (double mass = ratio > 1 ? 0.05 : 2; masses.size() < speeds.size(); mass *= ratio)
      masses.push_back(mass);
    Pile pile = floorPile();
    for (const BodyId id : pile.addColumn(masses, 0.25, 0, 1e-7)) {
      pile.bodies[id - 1].velocity.y() = -speeds[id - 2];
      pile.bodies[id - 1].restitution = restitution;
    }
    return pile;
  }

  /// A probe looks for the cause of a failure, and does not change what the message shows.
  enum class Run { Judged, Probe, ProbeWithLayersReversed };

  /// The upward velocity of each ball after `propagateShock`, lowest first.
  std::vector<double> shock(const Pile& ordered, Run run = Run::Judged) {
    const Pile pile = shuffled(ordered);
    Layers layers(pile.bodies.size() - 1);
    for (BodyId id = 2; id <= pile.bodies.size(); ++id) {
      layers[static_cast<std::size_t>(pile[id].position.y() / 0.5)] = {id};
    }
    const Scene scene = sceneOf(pile.bodies, 1.0 / 120, withStacking, onEarth);
    if (run == Run::Judged)
      given("propagateShock on a column of balls, a layer each, {}", listOf(scene));
    Layers own = ownLayersIfRight(scene, pile).value_or(layers);
    if (run == Run::ProbeWithLayersReversed) std::reverse(own.begin(), own.end());
    const Bodies after = bodiesAfter(scene, solution.propagateShock(pile.contacts, own));
    std::vector<double> velocities;
    for (const auto& layer : layers) velocities.push_back(after[layer[0] - 1].velocity.y());
    return velocities;
  }

  /// Each layer is one contact, which a single impulse settles. We allow 1% of the speeds drawn.
  static Comparison atRest(const std::vector<double>& velocities, std::size_t ball) {
    return near(fmt::format("upward velocity afterwards of ball {} from the bottom", ball + 1),
                velocities[ball], 0, 0.02);
  }
};

#define SHOCK_CHECK(id) TUMBLE_CHECK(ShockCheck, id, false)

SHOCK_CHECK("stacking.shock.column") {
  const std::vector<double> speeds{random.between(1.5, 2), random.between(2.2, 2.6),
                                   random.between(2.8, 3.2)};
  const std::vector<double> after = shock(column(speeds, 200, 0));
  const bool lowestMoves = after[0] < -0.02;
  const bool untouched = after[0] == -speeds[0] && after[2] == -speeds[2];
  for (std::size_t ball = 0; ball < after.size(); ++ball) {
    Comparison still = atRest(after, ball);
    if (!still.passed() && after[ball] < 0) {
      const double reversed = shock(column(speeds, 200, 0), Run::ProbeWithLayersReversed).back();
      // Among equal masses, counting the lower one only slows each layer's sweeps down. A column
      // this tall is beyond plain sweeps, though.
      const double equal = shock(column(std::vector(30, 2.0), 1, 0), Run::Probe).back();
      still.suspectIf("top-down", std::abs(reversed) < 0.02)
          .suspectIf("lower-mass", !lowestMoves && equal > -0.5);
    }
    REQUIRE(still.suspectIf("no-effect", untouched).suspectIf("lower-moved", lowestMoves));
  }
}

SHOCK_CHECK("stacking.shock.dead") {
  const double e = random.between(0.5, 0.9);
  const double speed = random.between(2, 3);
  const std::vector<double> alone = shock(column({speed}, 1, e));
  REQUIRE(atRest(alone, 0).suspect("shock-bounces", e * speed));
  const std::vector<double> pair = shock(column({0, speed}, 0.02, e));
  REQUIRE(atRest(pair, 1).suspect("shock-bounces", e * speed));
  // Plain sweeps cannot stop a heavy ball, so this bounce would be the shock pass's own. Not being
  // stopped at all is another check's business.
  const double rebound = shock(column({0, speed}, 1e4, e))[1];
  REQUIRE(atMost("upward velocity afterwards of the top ball", rebound, 0.02)
              .suspectIf("shock-bounces", rebound < speed));
}

// The top ball is on its way up, and must be let go. The one below it must still be stopped.
SHOCK_CHECK("stacking.shock.free") {
  const double rising = random.between(1, 2);
  const std::vector<double> after = shock(column({random.between(1, 2), -rising}, 0.02, 0));
  REQUIRE(near("upward velocity afterwards of the top ball", after[1], rising, 0.02)
              .suspect("glued", after[0]));
  REQUIRE(atRest(after, 0));
}

constexpr double stackStep = 1.0 / 120;
/// How far a body falls from rest in one step.
constexpr double oneFall = earthGravity * stackStep * stackStep;

/// How far the top of n balls can come down in a right solution. If push-out opens every contact,
/// the k-th ball falls for k steps before it is caught: n(n + 1)/2 falls in all. We allow twice
/// that.
double allowedSinking(double balls) {
  return balls * (balls + 1) * oneFall;
}

/// Holds the balls of a scene in a tube, as the assignment suggests for a stack of spheres.
void holdInTube(Scene& scene, double until) {
  for (SceneBody& entry : scene.bodies) {
    if (!entry.body.fixed) entry.tubeUntil = until;
  }
}

// After the position update, shock propagation comes too late: the column sinks one fall a step.
STACK_MOTION_CHECK("stacking.order.rest") {
  Pile pile = floorPile();
  pile.addColumn({drawMass(), 40, 400}, 0.25, 0, 1e-4);
  Scene scene = sceneOf(pile.bodies, stackStep, withStacking, onEarth);
  holdInTube(scene, 1);
  given("a column at rest, {}", listOf(scene));
  expecting([bodies = pile.bodies](double) { return bodies; });
  const RigidBody top =
      simulate(scene, 60 * stackStep, 2 * stackStep, [&](double time, const Bodies& now) {
        plot("height of the top ball (m)", time, now.back().position.y(),
             pile.bodies.back().position.y(), allowedSinking(3));
      }).back();
  const double sinking = pile.bodies.back().position.y() - top.position.y();
  REQUIRE(atMost("how far the top ball has sunk after 60 steps", sinking, allowedSinking(3))
              .suspectIf("shock-late", top.velocity.norm() < 0.1 * earthGravity * stackStep));
}

STACK_MOTION_CHECK("stacking.demo.tube") {
  const double radius = 0.25;
  const double release = 2;
  std::vector<double> masses;
  while (masses.size() < 10) masses.push_back(random.between(0.8, 2));
  Pile pile = floorPile();
  const std::vector<BodyId> ids = pile.addColumn(masses, radius, 0, 1e-4);
  for (const BodyId id : ids) {
    pile.bodies[id - 1].restitution = 0.3;
    pile.bodies[id - 1].friction = 0.3;
  }
  Scene scene = sceneOf(pile.bodies, stackStep, withStacking, onEarth);
  holdInTube(scene, release);

  RigidBody bullet = solidBody(Shape::sphere(radius), 4, "bullet");
  const Vec3 side = random.across(upwards);
  bullet.position = pile[ids[4]].position + 2.2 * radius * side;
  bullet.velocity = -6 * side;
  scene.bodies.push_back({bullet, true, release});
  given("ten balls in a tube, which is taken away at 2 s as body 12 enters, {}", listOf(scene));

  expecting(
      [bodies = pile.bodies, release](double time) { return time <= release ? bodies : Bodies{}; });
  const double height = pile[ids.back()].position.y();
  const Bodies end = simulate(scene, release + 1.2, 0.25, [&](double time, const Bodies& now) {
    if (time > release) return;
    plot("height of the top ball (m)", time, now[ids.back() - 1].position.y(), height,
         allowedSinking(10));
    REQUIRE(near(fmt::format("height of the top ball at {:.2f} s", time),
                 now[ids.back() - 1].position.y(), height, allowedSinking(10)));
  });
  // With one ball knocked out, those above it come down by its diameter.
  REQUIRE(atLeast("how far the top ball has fallen 1.2 s after the blow",
                  height - end[ids.back() - 1].position.y(), 1.5 * radius));
  REQUIRE(atLeast("distance from the ball that was hit to the one that was on it",
                  (end[ids[4] - 1].position - end[ids[5] - 1].position).norm(), 3 * radius));
}

}  // namespace
}  // namespace tumble::rigid
