// spheres.friction: Coulomb's law. For spheres, every way of applying it that the handout allows
// gives the same impulse. It is judged against the solution's own normal impulse, right or wrong.
#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {
namespace {

/// A solid sphere gives way to a sideways impulse on its surface as a mass of 2m/7 would.
constexpr double rollingShare = 2.0 / 7;

class FrictionCheck : public ImpactCheck {
 public:
  using ImpactCheck::ImpactCheck;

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
                right, speedTolerance / arm.norm())
        .suspect("friction-no-spin", right * 0)
        .suspect("cross-reversed", right * -1);
  }

  static Impact scaled(Impact impact, double approach, double slip) {
    const Vec3 velocity =
        approach * impact.normalSpeed() * impact.contact.normal + slip * impact.slip();
    impact.setRelativeVelocity(velocity);
    return impact;
  }

  /// Friction of μ times the normal impulse, against the slip, and all that could be wrong with it.
  Comparison slidingFriction(const Impact& before, const Impulse& got, double mu) {
    const Vec3& n = before.contact.normal;
    const auto against = [&](const Vec3& v) -> Vec3 { return -mu * got.normal * v.normalized(); };
    const Vec3 right = against(before.slip());
    Comparison friction =
        near(fmt::format("friction impulse on a, whose normal impulse is {}", show(got.normal)),
             got.friction, right, speedTolerance);
    if (friction.passed()) return friction;

    const Vec3 centres = acrossNormal(before.pair.a.velocity - before.pair.b.velocity, n);
    const Impulse faster = impulseIn(scaled(before, 1, 2));
    const Impulse harder = impulseIn(scaled(before, 1.5, 1));
    Impact smooth = before;
    smooth.setFriction(0);
    const bool aligned = got.friction.normalized().isApprox(right.normalized(), 1e-4);
    const bool doubles = aligned && faster.friction.isApprox(2 * got.friction, 1e-4);
    const double share = got.friction.norm() / (before.pair.a.mass * before.slip().norm());
    return friction.suspect("no-friction", right * 0)
        .suspect("friction-reversed", right * -1)
        .suspect("spin-only", against(before.slip() - centres))
        .suspect("centre-velocity", against(centres))
        .suspectIf("friction-normal",
                   aligned && std::abs(impulseIn(smooth).normal - got.normal) > speedTolerance)
        .suspectIf("no-cone", doubles && std::abs(share - rollingShare) < 1e-4)
        .suspectIf("viscous", doubles && before.pair.b.fixed)
        .suspectIf("weight-as-load", aligned && !doubles &&
                                         harder.friction.isApprox(got.friction, 1e-4) &&
                                         faster.friction.isApprox(got.friction, 1e-4));
  }
};

#define FRICTION_CHECK(id) TUMBLE_CHECK(FrictionCheck, id, false)

FRICTION_CHECK("spheres.friction.slide") {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = sliding(drawSphereOnPlane());
    const Impact after = resolve(before);
    const Impulse got = split(before, after);
    REQUIRE(holds(got.normal > 0, "there is no normal impulse for friction to work with"));
    REQUIRE(slidingFriction(before, got, before.pair.a.friction));

    REQUIRE(spinOfA(before, after, "a"));

    before.setFriction(0);
    REQUIRE(near("friction impulse", split(before, resolve(before)).friction, Vec3::Zero(),
                 speedTolerance));
  }
}

FRICTION_CHECK("spheres.friction.stick") {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = scaled(draw < draws / 2 ? drawSphereOnPlane() : drawSpheres(), 1, 0.2);
    before.setFriction(random.between(0.6, 0.9));
    const Impact after = resolve(before);
    const Impulse got = split(before, after);
    const double full = before.pair.a.friction * got.normal;
    const Vec3 slip = before.slip();
    REQUIRE(near(fmt::format("slip after the impulse (it was {} before)", show(slip)), after.slip(),
                 Vec3::Zero(), speedTolerance)
                .suspect("no-friction", slip)
                .suspect("no-lever", slip * (1 - 1 / rollingShare))
                .suspectIf("no-sticking", got.friction.isApprox(-full * slip.normalized(), 1e-4)));
  }

  RigidBody ball = solidBody(Shape::sphere(0.25), drawMass());
  ball.position.y() = 0.25 - hairline;
  ball.velocity.y() = -random.between(2, 4);
  Impact drop{{ball, floorBody()}, {Vec3::Zero(), upwards, hairline}};
  drop.setFriction(0.5);
  REQUIRE(near("slip after the impulse (there was none before)", resolve(drop).slip(), Vec3::Zero(),
               speedTolerance)
              .suspectIfNan("zero-slip"));
}

FRICTION_CHECK("spheres.friction.pair") {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = sliding(drawSpheres());
    const double high = before.pair.a.friction;
    const double low = random.between(0.03, 0.07);
    (draw % 2 == 0 ? before.pair.a : before.pair.b).friction = low;
    const Impact after = resolve(before);
    const Impulse got = split(before, after);
    REQUIRE(holds(got.normal > 0, "there is no normal impulse for friction to work with"));
    const Vec3 unit = -got.normal * before.slip().normalized();
    REQUIRE(slidingFriction(before, got, high)
                .suspect("friction-mix", unit * low)
                .suspect("friction-mix", unit * ((low + high) / 2))
                .suspect("friction-mix", unit * (low * high))
                .suspect("friction-mix", unit * std::sqrt(low * high)));

    REQUIRE(spinOfA(before.swapped(), after.swapped(), "b"));

    const Vec3 onB = acrossNormal(impulseOnB(before, after), before.contact.normal);
    const double share = impulseOnB(before, after).dot(before.contact.normal) / got.normal;
    // If the normal impulses are not opposite, that is the bounce's fault, and friction may follow.
    if (onB.isApprox(share * got.friction, 1e-4)) continue;
    REQUIRE(near("friction impulse on b", onB, got.friction * -1, speedTolerance)
                .suspect("same-sign", got.friction)
                .suspect("one-body", got.friction * 0));
  }
}

}  // namespace
}  // namespace tumble::rigid
