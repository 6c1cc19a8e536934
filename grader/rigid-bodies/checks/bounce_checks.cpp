// spheres.bounce: the impulse along the normal. Bodies that close have no friction in these.
#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {
namespace {

using SpheresBounce = ImpactCheck;

constexpr const char* partingSpeed = "relative velocity along the normal afterwards";

/// The parting speed with every wrong impulse that we know of, for two equal restitutions.
Comparison bounceOf(const Impact& before, const Impact& after, double right, double tolerance) {
  const auto& [a, b] = before.pair;
  const Vec3& n = before.contact.normal;
  const double u = before.normalSpeed();
  const double e = a.restitution;
  const double mobility = a.inverseMass() + b.inverseMass();
  const auto withMass = [&](double mass) { return u - (1 + e) * u * mass * mobility; };
  const auto componentwise = [&](const RigidBody& body) {
    const Vec3 lever = (before.contact.point - body.position).cwiseProduct(n);
    return lever.dot(body.inverseInertia() * lever);
  };
  const double share = a.inverseMass() / mobility;
  const bool twoBodies = !a.fixed && !b.fixed;

  Comparison speed = near(partingSpeed, after.normalSpeed(), right, tolerance);
  speed.suspect("e-for-one-plus-e", u - e * u)
      .suspectIf("no-impulse", twoBodies && std::abs(after.normalSpeed() - u) < negligible)
      .suspect("no-restitution", 0)
      .suspect("no-restitution", -u)
      .suspect("no-effective-mass", withMass(1))
      .suspect("one-mass", withMass(a.mass / 2))
      .suspect("one-mass", withMass(b.mass / 2))
      .suspect("componentwise", withMass(1 / (mobility + componentwise(a) + componentwise(b))))
      .suspectIfNan("uninitialised");
  if (!twoBodies) return speed.suspect("fixed-moves", withMass(1 / (1 / a.mass + 1 / b.mass)));
  return speed.suspect("one-mass", withMass(a.mass))
      .suspect("one-mass", withMass(b.mass))
      .suspect("masses-added", withMass(a.mass + b.mass))
      .suspect("masses-added", withMass(1 / (a.mass + b.mass)))
      .suspect("not-inverted", withMass(mobility))
      .suspect("one-body", u - (1 + e) * u * share)
      .suspect("one-body", u - (1 + e) * u * (1 - share))
      .suspect("same-sign", u - (1 + e) * u * (2 * share - 1));
}

TEST_F(SpheresBounce, Speed) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawSpheres();
    // The bounce may be dropped under 1 m/s, but not above.
    if (draw == draws - 1) before = before.scaled(-1.2 / before.normalSpeed(), 1);
    const Impact after = resolve(before);
    inCase("neither body is fixed");
    EXPECT_TRUE(bounceOf(before, after, partingSpeedFor(before, after), speedTolerance(before)));
    const Vec3& n = before.contact.normal;
    EXPECT_TRUE(closely("impulse on b along the normal, given that on a",
                        impulseOnB(before, after).dot(n), -impulseOnA(before, after).dot(n))
                    .suspect("one-body", 0));
  }
}

TEST_F(SpheresBounce, Restitution) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawSpheres();
    const double low = random.between(0.2, 0.4);
    const double high = before.pair.a.restitution;
    (draw % 2 == 0 ? before.pair.a : before.pair.b).restitution = low;
    const double speed = -before.normalSpeed();
    const auto& [a, b] = before.pair;
    const double byMass = (a.restitution * b.mass + b.restitution * a.mass) / (a.mass + b.mass);
    const double after = resolve(before).normalSpeed();
    EXPECT_TRUE(near(partingSpeed, after, low * speed, speedTolerance(before))
                    .suspect("own-restitution", byMass * speed)
                    .suspect("restitution-mix", high * speed)
                    .suspect("restitution-mix", (low + high) / 2 * speed)
                    .suspect("restitution-mix", low * high * speed)
                    .suspect("restitution-mix", std::sqrt(low * high) * speed));
  }
}

TEST_F(SpheresBounce, Separating) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact closing = drawSpheres();
    // The line between closing and parting is at zero, give or take a negligible speed.
    if (draw == draws - 1) closing = closing.scaled(-0.05 / closing.normalSpeed(), 1);
    const double kick = resolve(closing).normalSpeed() - closing.normalSpeed();

    Impact parting = closing.scaled(-1, 1);
    const double speed = parting.normalSpeed();
    const double after = resolve(parting).normalSpeed();
    EXPECT_TRUE(near(partingSpeed, after, speed, speedTolerance(parting))
                    .suspectIf("pulls", after < speed));
    parting.setFriction(0.8);
    const Vec3 slip = resolve(parting).slip();
    EXPECT_TRUE(near("slip afterwards, which should not change", slip, parting.slip(),
                     speedTolerance(parting))
                    .suspectIf("friction-when-parting", slip.allFinite()));
    if (std::abs(kick) > negligible) continue;
    resolve(closing);  // for the message to show
    EXPECT_TRUE(holds(false, "the two are closing, but get no impulse"));
  }
}

TEST_F(SpheresBounce, Fixed) {
  for (int draw = 0; draw < draws; ++draw) {
    Impact before = drawSphereOn(draw < 2 ? Wall::Plane : Wall::Sphere);
    if (draw >= 2 && draw % 2 == 1) before = before.swapped();
    const Impact after = resolve(before);
    inCase(before.pair.a.fixed ? "`a` is fixed" : "`b` is fixed");
    const RigidBody& wall = before.pair.a.fixed ? after.pair.a : after.pair.b;
    EXPECT_TRUE(near("velocity of the fixed body", wall.velocity, Vec3::Zero(), negligible)
                    .suspectIf("fixed-moves", wall.velocity.allFinite()));
    EXPECT_TRUE(bounceOf(before, after, partingSpeedFor(before, after), speedTolerance(before)));
    EXPECT_TRUE(near("ω of the fixed body", wall.angularVelocity, Vec3::Zero(), negligible)
                    .suspectIf("fixed-moves", wall.angularVelocity.allFinite()));
  }
}

}  // namespace
}  // namespace tumble::rigid
