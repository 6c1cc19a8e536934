// stacking.shock: one call of `propagateShock` on a column of balls.
//
// A solution may begin with plain sweeps, as Guendelman et al. do. So these checks look only at how
// things end, and use masses so unequal that no number of plain sweeps could bring that about.
#include "grader/rigid-bodies/checks/stack_fixture.hpp"

namespace tumble::rigid {
namespace {

class StackingShock : public StackCheck {
 protected:
  /// The step that `propagateShock` is told of, and the speed at which a Baumgarte term may then
  /// part the two bodies of a contact: the whole overlap in that step.
  static constexpr double shockStep = 1.0 / 60;
  static constexpr double pushOut = countedOverlap / shockStep;
  /// Each layer is one contact, which a single impulse settles. We allow 1% of the speeds drawn.
  static constexpr double restingSpeed = 0.02;

  /// One column, whose ball i + 1 has `ratio` times the mass of ball i and falls at `speeds[i]`.
  static Pile column(const std::vector<double>& speeds, double ratio, double restitution) {
    std::vector<double> masses;
    // From 0.06 to 600 kg, so that no inverse mass and no moment of inertia is negligible.
    for (double mass = ratio > 1 ? 0.06 : 3; masses.size() < speeds.size(); mass *= ratio)
      masses.push_back(mass);
    Pile pile = floorPile();
    for (const BodyId id : pile.addColumn(masses, 0.25, 0)) {
      pile.bodies[id - 1].velocity.y() = -speeds[id - 2];
      pile.bodies[id - 1].restitution = restitution;
    }
    pile.bodies[0] = floorLike(pile[2]);
    return pile;
  }

  /// A probe looks for the cause of a failure, and does not change what the message shows.
  enum class Run { Judged, Probe, ProbeWithLayersReversed };

  /// The balls after `propagateShock`, lowest first. Above the column, two more fall together, and
  /// a hook that stops whatever moves is found out on them.
  Bodies shock(Pile ordered, Run run = Run::Judged) {
    RigidBody falling =
        ballAt({2, ordered.bodies.back().position.y() + 1, 0}, 0.25, 1, "falling ball");
    falling.velocity = -2 * upwards;
    const BodyId upper = ordered.addBallOn(ordered.add(falling), upwards);
    ordered.bodies[upper - 1].velocity = falling.velocity;

    const Pile pile = shuffled(ordered);
    Layers layers;
    for (BodyId id = 2; id <= pile.bodies.size(); ++id) layers.push_back({id});
    std::ranges::sort(layers, {}, [&](const auto& layer) { return pile[layer[0]].position.y(); });
    const Scene scene = sceneOf(pile.bodies, shockStep, withStacking, onEarth);
    if (run == Run::Judged)
      given("propagateShock on a column of balls and two that fall, {}", listOf(scene));
    Layers own = ownLayersIfRight(scene, pile).value_or(layers);
    if (run == Run::ProbeWithLayersReversed) std::reverse(own.begin(), own.end());
    solution.propagateShock(inOwnForm(pile.contacts), own, shockStep);
    const Bodies after = bodiesAfter(scene);
    Bodies balls;
    for (const auto& layer : layers) balls.push_back(after[layer[0] - 1]);
    if (run == Run::Judged) {
      EXPECT_TRUE(near("upward velocity afterwards of the lower ball in the air",
                       balls[balls.size() - 2].velocity.y(), -2, restingSpeed + pushOut));
      loaded_ = pile.bodies;
    }
    return balls;
  }

  /// A ball may be pushed out of each contact under it, but must not go on down.
  static Comparison atRest(const Bodies& balls, std::size_t ball) {
    const double velocity = balls[ball].velocity.y();
    return near(fmt::format("upward velocity afterwards of ball {} from the bottom", ball + 1),
                velocity, 0,
                restingSpeed + (velocity > 0 ? static_cast<double>(ball + 1) * pushOut : 0));
  }

  /// The top ball of the column lands with a slip that friction can stop, however the coefficients
  /// are combined. It then rolls, and has lost 2/7 of its level speed; we ask for half of that.
  void requireFriction(Pile pile) {
    for (RigidBody& body : pile.bodies) body.friction = 0.8;
    const Vec3 slip = 0.7 * random.across(upwards);
    pile.bodies.back().velocity += slip;
    const std::size_t top = pile.bodies.size() - 2;
    const Bodies after = shock(pile);
    // Not being stopped at all is another check's business.
    if (top > 0 && after[top].velocity.y() < -restingSpeed) return;
    const double speed = after[top].velocity.dot(slip.normalized());
    EXPECT_TRUE(atMost("level speed afterwards of the ball that slips", speed, slip.norm() * 6 / 7)
                    .suspectIf("shock-frictionless", std::abs(speed - slip.norm()) < restingSpeed));
    // The same impulse, one radius below the centre, turns the ball. Again we ask for half.
    const RigidBody& ball = after[top];
    const double moment = ball.shape.radius() * ball.mass * (slip.norm() - speed);
    const Vec3 axis = upwards.cross(slip.normalized());
    EXPECT_TRUE(atLeast("angular momentum that friction gives the ball, about the axis of rolling",
                        axis.dot(pile.bodies.back().inertia * ball.angularVelocity), moment / 2)
                    .suspectIf("shock-no-spin",
                               speed > restingSpeed && ball.angularVelocity.norm() < negligible));
  }

  /// Two balls on the floor run into each other, whether or not they are in one layer.
  void requireNeighboursStopped() {
    Pile pile = floorPile();
    const BodyId left = pile.addColumn({1}, 0.25, 0).front();
    const BodyId right = pile.addColumn({2}, 0.25, 0.5 - countedOverlap).front();
    pile.support(left, right, Vec3(0.25, pile[left].position.y(), 0), Vec3::UnitX());
    // Neither holds the other up, so any order will do.
    for (const BodyId id : {left, right}) pile.bodies[id - 1].name = Pile::ringMember;
    pile.bodies[left - 1].velocity.x() = random.between(1, 2);
    pile.bodies[0] = floorLike(pile[left]);
    const Bodies after = shock(pile);
    const double closing = (after[0].velocity - after[1].velocity)
                               .dot((after[1].position - after[0].position).normalized());
    EXPECT_TRUE(
        atMost("closing speed afterwards of the two balls on the floor", closing, restingSpeed)
            .suspect("shock-neighbours", pile[left].velocity.x()));
  }

  /// A hook that makes bodies fixed or dead for the time of its sweeps must put them back.
  void requireBodiesRestored() {
    const Bodies now = solution.bodies();
    for (BodyId id = 1; id <= loaded_.size() && id < now.size(); ++id) {
      const RigidBody& was = loaded_[id - 1];
      const RigidBody& is = now[id];
      const Vec3 properties(was.mass, was.restitution, was.friction);
      EXPECT_TRUE(
          holds(is.fixed == was.fixed &&
                    properties.isApprox(Vec3(is.mass, is.restitution, is.friction), negligible),
                fmt::format("body {} is left as a {}", id, describe(is)))
              .suspectIf("shock-alters", true));
    }
  }

 private:
  Bodies loaded_;  ///< as the last judged run had them
};

TEST_F(StackingShock, Column) {
  const std::vector<double> speeds{random.between(1.5, 2), random.between(2.2, 2.6),
                                   random.between(2.8, 3.2)};
  const Pile pile = column(speeds, 100, 0);
  const Bodies after = shock(pile);
  const auto upward = [](const Bodies& balls, std::size_t i) { return balls[i].velocity.y(); };
  const bool lowestMoves = upward(after, 0) < -restingSpeed;
  const bool untouched =
      std::abs(upward(after, 0) + speeds[0]) + std::abs(upward(after, 2) + speeds[2]) < negligible;
  for (std::size_t ball = 0; ball < speeds.size(); ++ball) {
    Comparison still = atRest(after, ball);
    const char* which = ball == 0 ? "the lowest" : ball == 1 ? "the middle" : "the top";
    inCase(fmt::format("it is {} ball of the column", which));
    note(near("how much of its downward speed the ball loses", speeds[ball] + upward(after, ball),
              speeds[ball], still.tolerance()));
    if (!still.passed() && upward(after, ball) < 0) {
      const Bodies reversed = shock(pile, Run::ProbeWithLayersReversed);
      // Among equal masses, counting the lower one only slows each layer's sweeps down. A column
      // this tall is beyond plain sweeps, though.
      const double equal = upward(shock(column(std::vector(30, 2.0), 1, 0), Run::Probe), 29);
      still.suspectIf("top-down", atRest(reversed, 2).passed())
          .suspectIf("lower-mass", !lowestMoves && equal > -0.5);
    }
    EXPECT_TRUE(still.suspectIf("no-effect", untouched).suspectIf("lower-moved", lowestMoves));
  }
}

// The impulses have friction, but no restitution.
TEST_F(StackingShock, Dead) {
  const double e = random.between(0.6, 0.9);
  const double speed = random.between(2, 3);
  EXPECT_TRUE(atRest(shock(column({speed}, 1, e)), 0).suspect("shock-bounces", e * speed));
  EXPECT_TRUE(atRest(shock(column({0, speed}, 0.02, e)), 1).suspect("shock-bounces", e * speed));
  requireBodiesRestored();
  // Plain sweeps cannot stop a heavy ball, so this bounce would be the shock pass's own. Not being
  // stopped at all is another check's business.
  const double rebound = shock(column({0, speed}, 1e4, e))[1].velocity.y();
  EXPECT_TRUE(
      atMost("upward velocity afterwards of the top ball", rebound, restingSpeed + 2 * pushOut)
          .suspectIf("shock-bounces", rebound < 3 * speed));

  requireFriction(column({speed}, 1, 0));
  // Likewise this friction. Plain sweeps would end the slip by rolling the light ball, so that one
  // is given far more inertia than the heavy one has.
  Pile pile = column({0, speed}, 1e4, 0);
  pile.bodies[1].inertia = 100 * pile.bodies[2].inertia;
  requireFriction(pile);
}

// The top ball is on its way up, and must be let go. The one below it must still be stopped.
TEST_F(StackingShock, Free) {
  const double rising = random.between(1, 2);
  Pile pile = column({random.between(1, 2), -rising}, 0.02, 0);
  for (RigidBody& body : pile.bodies) body.friction = 0.8;
  // This ball gets no impulse, so its restitution serves only to show whether it is put back.
  pile.bodies[2].restitution = 0.5;
  pile.bodies[2].velocity += random.across(upwards);
  const Bodies after = shock(pile);
  EXPECT_TRUE(near("upward velocity afterwards of the top ball of the column",
                   after[1].velocity.y(), rising, restingSpeed)
                  .suspect("glued", after[0].velocity.y()));
  EXPECT_TRUE(
      near("velocity afterwards of that ball", after[1].velocity, pile[3].velocity, restingSpeed)
          .suspectIf("friction-when-parting", true));
  EXPECT_TRUE(atRest(after, 0));
  // Immovable is not the same as at rest.
  EXPECT_TRUE(near("upward velocity afterwards of the upper ball in the air", after[3].velocity.y(),
                   -2, restingSpeed + pushOut)
                  .suspect("lower-at-rest", 0));
  requireBodiesRestored();
  requireNeighboursStopped();
}

}  // namespace
}  // namespace tumble::rigid
