// The hooks that change velocities, one call at a time.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

using EffectsBomb = RagdollCheck;

class ContactsBounce : public RagdollCheck {
 protected:
  /// Gives the relative velocity after a bounce, and demands that free balls keep their momentum.
  Vec3 bounced(const Vec3& relative) {
    Ball first = a;
    Ball second = b;
    first.velocity = b.velocity + relative;
    given(
        "{} kg at {} m/s and {} at {} m/s, along {}; restitutions {} and {}, frictions {} and "
        "{}",
        show(a.mass), show(first.velocity), b.driven ? "a driven ball" : show(b.mass) + " kg",
        show(b.velocity), show(normal), show(a.restitution), show(b.restitution), show(a.friction),
        show(b.friction));
    const Vec3 momentum = a.mass * first.velocity + b.mass * b.velocity;
    solution.bounce(first, second, normal);
    if (!b.driven) {
      // A typed constant changes both impulses alike. A guard on the sum of the inverse masses,
      // which is over 0.4, may make them differ by 2.5 guards of the change, and that is under
      // twice the speed.
      const double speed = relative.norm() + b.velocity.norm();
      EXPECT_TRUE(near("their momentum", a.mass * first.velocity + b.mass * second.velocity,
                       momentum,
                       (a.mass + b.mass) * (roundingOf(speed) + 5 * divisionGuard * speed))
                      .suspectIfNan("zero-division"));
    }
    EXPECT_TRUE(unchanged("the first one's place, which an impulse leaves alone", first.position,
                          a.position));
    EXPECT_TRUE(unchanged("the second one's place, which an impulse leaves alone", second.position,
                          b.position));
    return first.velocity - second.velocity;
  }

  const Vec3 normal = random.direction();
  const Vec3 tangent = random.across(normal);
  const double closing = random.between(1, 3);
  Ball b = drawBall();
  Ball a = drawBallAt(b, 0.5 * normal);
};

// This alone judges how two restitutions are mixed.
TEST_F(ContactsBounce, Rebound) {
  const double lesser = a.restitution = random.between(0.2, 0.4);
  const double greater = b.restitution = random.between(0.6, 0.9);
  // A slow impact bounces like any other.
  for (const double speed : {closing, closing, 5 * slight, slight}) {
    const Vec3 after = bounced(tangent - speed * normal);
    note(withSlop("Δ, the change of their relative velocity along the normal",
                  after.dot(normal) + speed, (1 + lesser) * speed, 0));
    EXPECT_TRUE(withSlop("the speed at which they part", after.dot(normal), lesser * speed, -speed)
                    .suspectIf("dead-zone", speed < closing && after.dot(normal) < -0.9 * speed)
                    .suspect("greater-restitution", greater * speed)
                    .suspect("mixed-restitution", lesser * greater * speed)
                    .suspect("mixed-restitution", (lesser + greater) / 2 * speed)
                    .suspect("no-one-plus", (lesser - 1) * speed));
    EXPECT_TRUE(
        near("their slip", after - after.dot(normal) * normal, tangent, roundingOf(2 * extent)));
    std::swap(a.restitution, b.restitution);
  }
}

TEST_F(ContactsBounce, Parting) {
  a.restitution = b.restitution = 0.5;
  EXPECT_TRUE(holds(bounced(-closing * normal).dot(normal) > -0.9 * closing, "they do not bounce"));
  a.friction = b.friction = 0.5;
  for (const double speed : {closing, slight}) {
    const Vec3 parting = speed * normal + tangent;
    EXPECT_TRUE(unchanged("their relative velocity", bounced(parting), parting)
                    .suspectIf("no-parting-test", true));
  }
}

// Friction is judged against the solution's own change along the normal, right or wrong. This alone
// judges how two coefficients of friction are mixed.
TEST_F(ContactsBounce, Friction) {
  a.restitution = b.restitution = random.between(0.3, 0.6);
  const double rebound = bounced(-closing * normal).dot(normal) + closing;
  EXPECT_TRUE(holds(rebound > 0.1 * closing, "they do not bounce"));
  const double lesser = a.friction = random.between(0.1, 0.2);
  const double greater = b.friction = random.between(0.4, 0.7);
  for (const double slip : {1.5 * rebound, 2 * rebound, 0.3 * rebound, slight}) {
    const Vec3 after = bounced(slip * tangent - closing * normal);
    const Vec3 left = after - after.dot(normal) * normal;
    inCase(slip > greater * rebound ? "the slip is faster than friction can stop"
                                    : "friction can stop the whole slip");
    note(near("the part of friction's push that is along the normal",
              after.dot(normal) + closing - rebound, 0,
              typedConstant * rebound + roundingOf(extent)));
    note(withSlop("the slip before, less the slip afterwards", slip * tangent - left,
                  std::min(slip, greater * rebound) * tangent, Vec3(0, 0, 0)));
    EXPECT_TRUE(withSlop("their slip afterwards", left,
                         std::max(0.0, slip - greater * rebound) * tangent, slip * tangent)
                    .suspect("lesser-friction", (slip - lesser * rebound) * tangent)
                    .suspect("friction-reverses", (slip - greater * rebound) * tangent));
    EXPECT_TRUE(closely("the change along the normal, which friction leaves alone",
                        after.dot(normal) + closing, rebound, extent));
    std::swap(a.friction, b.friction);
  }

  // The floor is a driven ball, and has friction like any other.
  b.driven = true;
  const Vec3 sliding = closing * (3 * tangent - normal);
  const Vec3 change = bounced(sliding) - sliding;
  EXPECT_TRUE(closely("how much slip friction takes", -change.dot(tangent),
                      greater * change.dot(normal), 2 * extent));
}

TEST_F(EffectsBomb, Impulse) {
  for (const double distance : {random.between(1.3, 2.5), random.between(2.8, 3.3), 0.04}) {
    const Ball old = drawBall();
    const Vec3 away = random.direction();

    const Bomb bomb{old.position - distance * away, random.between(100, 300),
                    random.between(3.5, 5)};
    given("{} of radius {}, and a bomb of strength {} and radius {} at {}", describe(old),
          show(old.radius), show(bomb.strength), show(bomb.radius), show(bomb.position));
    Ball ball = old;
    solution.blast(ball, bomb);
    const auto pushesAwayAt = [&](double range) {
      Ball other = old;
      other.position = bomb.position + range * away;
      solution.blast(other, bomb);
      return (other.velocity - old.velocity).dot(away) > roundingOf(extent);
    };
    if (distance < 1)
      noteEdge("the distance at which your push outwards has faded to nothing", pushesAwayAt, 0.1,
               30, bomb.radius, 0.01);
    const Vec3 full = bomb.strength * old.crossSection() / old.mass * away;
    const Vec3 change = (bomb.radius - distance) / bomb.radius * full;
    EXPECT_TRUE(closely("the change of its velocity", ball.velocity - old.velocity, change, extent)
                    .suspect("no-fading", full));
    EXPECT_TRUE(unchanged("its place, which an impulse leaves alone", ball.position, old.position));
  }
}

TEST_F(EffectsBomb, Range) {
  for (const int variant : {0, 1, 2}) {
    Ball ball = drawBall();
    ball.velocity.setZero();
    ball.driven = variant == 2;
    const double distance = std::array{0.0, 2.05, 1.0}[static_cast<std::size_t>(variant)];
    const Bomb bomb{ball.position - distance * random.direction(), 200, 2};
    given("{}, at rest {} m from a bomb of strength 200 and radius 2", describe(ball), distance);
    const Vec3 expected(0, variant == 0 ? 200 * ball.crossSection() / ball.mass : 0, 0);
    solution.blast(ball, bomb);
    EXPECT_TRUE(closely("its velocity", ball.velocity, expected)
                    .suspectIfNan("zero-division")
                    .suspectIf("beyond-radius", variant == 1));
  }
}

}  // namespace
}  // namespace tumble::ragdoll
