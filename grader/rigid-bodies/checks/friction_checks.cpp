// spheres.friction: Coulomb's law. For spheres, every way of applying it that the handout allows
// gives the same impulse. It is judged against the solution's own normal impulse, right or wrong.
#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {
namespace {

/// A solid sphere gives way to a sideways impulse on its surface as a mass of 2m/7 would.
constexpr double rollingShare = 2.0 / 7;

class SpheresFriction : public ImpactCheck {
 protected:
  struct Impulse {
    double normal;
    Vec3 friction;
  };

  static Impulse split(const Impact& before, const Impact& after) {
    const Vec3 impulse = impulseOnA(before, after);
    return {impulse.dot(before.contact.normal), acrossNormal(impulse, before.contact.normal)};
  }

  Impulse impulseIn(const Impact& impact) { return split(impact, probe(impact)); }

  static double massOf(const Impact& impact) {
    return 1 / (impact.pair.a.inverseMass() + impact.pair.b.inverseMass());
  }
  static double rightPush(const Impact& impact) {
    return -(1 + impact.pair.a.restitution) * impact.normalSpeed() * massOf(impact);
  }
  /// The size of the friction that would just stop the slip.
  static double toStop(const Impact& impact) {
    return rollingShare * massOf(impact) * impact.slip().norm();
  }
  /// The slip that is left of two spheres', if the effective mass has `used`'s inertia for both.
  static Vec3 slipWithInertiaOf(const RigidBody& used, const Impact& impact) {
    const double levers = (impact.contact.point - impact.pair.a.position).squaredNorm() +
                          (impact.contact.point - impact.pair.b.position).squaredNorm();
    const double mass = 1 / (1 / massOf(impact) + levers / used.inertia(0, 0));
    return (1 - mass / (rollingShare * massOf(impact))) * impact.slip();
  }
  static bool isPush(const Impact& impact, double normal) {
    return std::abs(normal) > typedConstant * std::abs(rightPush(impact));
  }

  /// The impact itself, if the solution bounces it rightly. If not, one like it that the faulty
  /// bounce spoils less: with a wall too heavy to give way, and if there is no push at all, with
  /// masses that an integer can hold or with the approach reversed.
  Impact workable(Impact impact) {
    if (bouncedRightly(impact, resolve(smooth(impact)))) return impact;
    if (impact.pair.b.fixed) impact.pair.b.mass = immenseMass;
    Impact heavier = impact;
    for (RigidBody* body : {&heavier.pair.a, &heavier.pair.b}) {
      body->mass *= 100;
      body->inertia *= 100;
    }
    for (const Impact& other : {impact, heavier, impact.scaled(-1, 1)}) {
      if (isPush(other, impulseIn(smooth(other)).normal)) return other;
    }
    return impact;
  }

  static Impact smooth(Impact impact) {
    impact.setFriction(0);
    return impact;
  }

  /// Gives the impact so fast a slip that no friction within the cone can stop it.
  Impact sliding(Impact impact) {
    const Vec3& n = impact.contact.normal;
    impact.setFriction(random.between(0.1, 0.2));
    impact.pair.a.angularVelocity = 8 / impact.pair.a.shape.radius() * random.across(n);
    const Vec3 spinSlip = impact.pair.a.angularVelocity.cross(-impact.pair.a.shape.radius() * n);
    const Vec3 centreSlip = random.between(1, 1.5) * n.cross(spinSlip);
    impact.setRelativeVelocity(impact.normalSpeed() * n + spinSlip + centreSlip);
    return impact;
  }

  /// The friction that a received must have spun it, too.
  static Comparison spinOfA(const Impact& before, const Impact& after, const std::string& name) {
    const RigidBody& ball = before.pair.a;
    const Vec3 arm = before.contact.point - ball.position;
    const Vec3 right = ball.inverseInertia() * arm.cross(split(before, after).friction);
    return near("change of ω of " + name, after.pair.a.angularVelocity - ball.angularVelocity,
                right, typedConstant * right.norm() + negligible / arm.norm())
        .suspect("friction-no-spin", right * 0)
        .suspect("cross-reversed", -right);
  }

  /// Friction of μ times the normal impulse, against the slip, and all that could be wrong with it.
  /// Where the normal impulse is wrong, friction may go by that, by its size or by the right one.
  Comparison slidingFriction(const Impact& before, const Impulse& got,
                             const std::vector<double>& coefficients) {
    const Vec3& n = before.contact.normal;
    std::vector<double> sizes;
    for (const double mu : coefficients) {
      for (const double load : {got.normal, std::abs(got.normal), rightPush(before)})
        sizes.push_back(std::min(mu * load, toStop(before)));
    }
    const double rounding = roundingOf(before.pair.a.mass * before.pair.a.velocity.norm());
    const auto allowance = [&](double size) { return typedConstant * std::abs(size) + rounding; };
    const double drag = -got.friction.dot(before.slip().normalized());
    const double size = acceptedAmong(drag, sizes, allowance(drag));
    const auto against = [&](const Vec3& v) -> Vec3 { return -size * v.normalized(); };
    const Vec3 right = against(before.slip());
    Comparison friction =
        near("friction impulse on the ball, whose normal impulse is " + show(got.normal),
             got.friction, right, allowance(size));
    if (friction.passed()) return friction;

    const Vec3 centres = acrossNormal(before.pair.a.velocity - before.pair.b.velocity, n);
    const Vec3 faster = impulseIn(before.scaled(1, 2)).friction;
    const Vec3 harder = impulseIn(before.scaled(1.5, 1)).friction;
    const bool aligned = got.friction.normalized().isApprox(right.normalized(), negligible);
    const bool doubles = aligned && faster.isApprox(2 * got.friction, negligible);
    const double share = got.friction.norm() / (before.pair.a.mass * before.slip().norm());
    return friction.suspect("no-friction", right * 0)
        .suspect("friction-reversed", -right)
        .suspect("spin-only", against(before.slip() - centres))
        .suspect("centre-velocity", against(centres))
        .suspectIf("friction-normal",
                   aligned && isPush(before, impulseIn(smooth(before)).normal - got.normal))
        .suspectIf("no-cone", doubles && std::abs(share - rollingShare) < negligible)
        .suspectIf("viscous", doubles && before.pair.b.fixed)
        .suspectIf("weight-as-load", aligned && !doubles &&
                                         harder.isApprox(got.friction, negligible) &&
                                         faster.isApprox(got.friction, negligible));
  }
};

constexpr const char* noPush = "there is no normal impulse for friction to work with";

TEST_F(SpheresFriction, Slide) {
  for (int draw = 0; draw < draws - 2; ++draw) {
    const Impact before = workable(sliding(drawSphereOn(Wall::Plane)));
    const Impulse frictionless = split(before, resolve(smooth(before)));
    const Impact after = resolve(before);
    const Impulse got = split(before, after);
    EXPECT_TRUE(holds(isPush(before, got.normal), noPush));
    EXPECT_TRUE(slidingFriction(before, got, combinationsOf(before.pair.a.friction)));
    EXPECT_TRUE(spinOfA(before, after, "a"));
    EXPECT_TRUE(
        closely("normal impulse, given that without friction", got.normal, frictionless.normal)
            .suspectIf("friction-normal", std::isfinite(got.normal + frictionless.normal)));

    resolve(smooth(before));  // for the message to show
    EXPECT_TRUE(near("friction impulse", frictionless.friction, Vec3::Zero(),
                     negligible * before.pair.a.mass));
  }
  // Either body may be fixed. A solution that cannot bounce off it has been charged for that.
  for (const bool wallIsA : {false, true}) {
    const Impact before = sliding(drawSphereOn(Wall::Sphere));
    const Impact after = wallIsA ? resolve(before.swapped()).swapped() : resolve(before);
    const RigidBody& wall = after.pair.b;
    const bool pushedAway = std::abs(wall.velocity.dot(before.contact.normal)) > negligible;
    if (pushedAway || !bouncedRightly(before, after)) continue;
    const Impulse got = split(before, after);
    // By now friction is known to point the right way on a.
    EXPECT_TRUE(
        holds(!wallIsA || !(got.friction.dot(before.slip()) > 0), "friction speeds up b's slip")
            .suspectIf("same-sign", true));
    EXPECT_TRUE(slidingFriction(before, got, combinationsOf(before.pair.a.friction)));
    EXPECT_TRUE(near("velocity of the fixed body", wall.velocity, Vec3::Zero(), negligible)
                    .suspectIf("fixed-moves", wall.velocity.allFinite()));
    EXPECT_TRUE(near("ω of the fixed body", wall.angularVelocity, Vec3::Zero(), negligible)
                    .suspectIf("fixed-moves", wall.angularVelocity.allFinite()));
  }
}

TEST_F(SpheresFriction, Stick) {
  for (int draw = 0; draw < draws; ++draw) {
    // The last slip is slow, but not negligible.
    Impact before = draw < draws / 2 ? drawSphereOn(Wall::Plane) : drawSpheres();
    before = before.scaled(1, draw == draws - 1 ? 0.03 : 0.2);
    before.setFriction(random.between(0.6, 0.9));
    before = workable(before);
    const Impact after = resolve(before);
    const Impulse got = split(before, after);
    const double full = before.pair.a.friction * got.normal;
    const Vec3 slip = before.slip();

    // A faulty bounce may leave too little load to stop the slip. Or its effective mass, which
    // friction shares, may make both impulses miss by the same factor.
    std::vector<Vec3> slips{Vec3::Zero()};
    if (!bouncedRightly(before, after) && isPush(before, got.normal)) {
      const double change = after.normalSpeed() - before.normalSpeed();
      slips.emplace_back((1 - change * massOf(before) / rightPush(before)) * slip);
      if (full < toStop(before)) slips.emplace_back((1 - full / toStop(before)) * slip);
    }
    const double tolerance = typedConstant * slip.norm() + negligible;
    const auto hasInertiaOf = [&](const RigidBody& used) {
      return !before.pair.b.fixed &&
             (after.slip() - slipWithInertiaOf(used, before)).norm() < tolerance;
    };
    EXPECT_TRUE(
        near(fmt::format("slip after the impulse (it was {} before)", show(slip)), after.slip(),
             acceptedAmong(after.slip(), slips, tolerance), tolerance)
            .suspectIf(draw == draws - 1 ? "slow-slip-ignored" : "no-friction",
                       (after.slip() - slip).norm() < tolerance)
            .suspect("friction-mass", slip * (1 - 1 / rollingShare))
            .suspectIf("one-inertia", hasInertiaOf(before.pair.a) || hasInertiaOf(before.pair.b))
            .suspectIf("no-sticking",
                       got.friction.isApprox(-full * slip.normalized(), negligible)));
  }

  RigidBody ball = ballAt({0, 0.25 - hairline, 0}, 0.25, drawMass());
  ball.velocity.y() = -random.between(2, 4);
  Impact drop{{ball, floorBody()}, {Vec3::Zero(), upwards, hairline}};
  drop.setFriction(0.5);
  EXPECT_TRUE(near("slip after the impulse (there was none before)", resolve(drop).slip(),
                   Vec3::Zero(), negligible)
                  .suspectIfNan("zero-slip"));
}

TEST_F(SpheresFriction, Pair) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = sliding(drawSpheres());
    const double high = before.pair.a.friction;
    const double low = random.between(0.03, 0.07);
    (draw % 2 == 0 ? before.pair.a : before.pair.b).friction = low;
    before = workable(before);
    const Impact after = resolve(before);
    const Impulse got = split(before, after);
    EXPECT_TRUE(holds(isPush(before, got.normal), noPush));
    const Vec3 unit = -got.normal * before.slip().normalized();
    EXPECT_TRUE(slidingFriction(before, got, {high})
                    .suspect("friction-mix", unit * low)
                    .suspect("friction-mix", unit * ((low + high) / 2))
                    .suspect("friction-mix", unit * (low * high))
                    .suspect("friction-mix", unit * std::sqrt(low * high)));

    EXPECT_TRUE(spinOfA(before.swapped(), after.swapped(), "b"));

    const Vec3 onB = acrossNormal(impulseOnB(before, after), before.contact.normal);
    const double share = impulseOnB(before, after).dot(before.contact.normal) / got.normal;
    // If the normal impulses are not opposite, that is the bounce's fault, and friction may follow.
    if (onB.isApprox(share * got.friction, typedConstant)) continue;
    EXPECT_TRUE(closely("friction impulse on b", onB, -got.friction)
                    .suspect("same-sign", got.friction)
                    .suspect("one-body", got.friction * 0));
  }
}

}  // namespace
}  // namespace tumble::rigid
