// The part `links`.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

CHECK("links.stick.length") {
  for (const double distance : {random.between(1.6, 1.9), random.between(0.4, 0.7)}) {
    const Particle a = drawParticle(0.01);
    Particle b = drawParticleNear(a, distance, 0.01);
    b.mass = a.mass;
    const Link stick{.length = random.between(1.1, 1.3)};
    const auto [shiftA, shiftB] = shiftsBy("satisfyStick", a, b, stick);
    const Vec3 half = (1 - stick.length / distance) / 2 * (b.position - a.position);
    REQUIRE(exactly("the first end's move", shiftA, half)
                .suspect("no-effect", Vec3(0, 0, 0))
                .suspect("wrong-way", -half)
                .suspect("not-unit", distance * half));
    REQUIRE(exactly("the second end's move", shiftB, -half));
  }
}

CHECK("links.stick.masses") {
  for (const int pinned : {0, 1, 2}) {
    Particle a = drawParticle();
    Particle b = drawParticleNear(a, random.between(1.6, 1.9));
    b.mass = a.mass * random.between(2, 4);
    a.pinned = pinned == 1;
    b.pinned = pinned == 2;
    const auto [shiftA, shiftB] = shiftsBy("satisfyStick", a, b, {.length = 1.2});
    const double share = a.pinned ? 0 : b.pinned ? 1 : b.mass / (a.mass + b.mass);
    REQUIRE(near("the first end's share of the two moves",
                 shiftA.norm() / (shiftA.norm() + shiftB.norm()), share, 1e-6)
                .suspect("equal-shares", 0.5)
                .suspect("shares-swapped", 1 - share));
    REQUIRE(exactly("their distance afterwards", (a.position + shiftA - b.position - shiftB).norm(),
                    1.2));
  }
}

CHECK("links.stick.firmness") {
  const Particle a = drawParticle();
  const Particle b = drawParticleNear(a, 2);
  const Link stick{.length = random.between(1.1, 1.5), .firmness = random.between(0.1, 0.4)};
  const auto [shiftA, shiftB] = shiftsBy("satisfyStick", a, b, stick);
  REQUIRE(exactly("their distance afterwards", (a.position + shiftA - b.position - shiftB).norm(),
                  2 - stick.firmness * (2 - stick.length))
              .suspect("no-firmness", stick.length));
}

/// A link that acts like a stick on one side of its length, and not at all on the other.
class OneWayCheck : public ParticleCheck {
 public:
  using ParticleCheck::ParticleCheck;

 protected:
  void requireOneWay(Link::Kind kind, const std::string& hook, double acting, double idle) {
    const Link link{
        .kind = kind, .length = random.between(1.4, 1.8), .firmness = random.between(0.5, 0.9)};
    Particle a = drawParticle();
    a.mass *= 3;
    const Particle slack = drawParticleNear(a, idle * link.length);
    const Particle b = drawParticleNear(a, acting * link.length);
    const auto [idleA, idleB] = shiftsBy(hook, a, slack, link);
    const double idleMove = idleA.norm() + idleB.norm();
    const auto [shiftA, shiftB] = shiftsBy(hook, a, b, link);
    const Vec3 closing = link.firmness * (1 - 1 / acting) * (b.position - a.position);
    REQUIRE(exactly("the first end's move", shiftA, b.mass / (a.mass + b.mass) * closing)
                .suspectIf("sides-swapped", shiftA.isZero(0) && idleMove > 0));
    REQUIRE(exactly("the second end's move", shiftB, -a.mass / (a.mass + b.mass) * closing));
    given("{} of length {}, whose ends are {} apart", hook, show(link.length),
          show(idle * link.length));
    REQUIRE(exactly("how far they move", idleMove, 0).suspectIf("acts-when-slack", true));
  }
};

TUMBLE_CHECK(OneWayCheck, "links.slack.rope", false) {
  requireOneWay(Link::Kind::Rope, "satisfyRope", random.between(1.05, 1.2), 0.95);
}

TUMBLE_CHECK(OneWayCheck, "links.slack.bumper", false) {
  requireOneWay(Link::Kind::Bumper, "satisfyBumper", random.between(0.8, 0.95), 1.05);
}

CHECK("links.spring.hooke") {
  for (const double distance : {random.between(1.6, 1.9), random.between(0.4, 0.7)}) {
    Particle a = drawParticle(0.01);
    Particle b = drawParticleNear(a, distance, 0.01);
    const Vec3 earlier = a.force = b.force = random.vector(1, 3);
    const Link spring{.kind = Link::Kind::Spring,
                      .length = random.between(1.1, 1.3),
                      .stiffness = random.between(20, 80)};
    given("a spring of {} N/m and length {}, from {} to {}", show(spring.stiffness),
          show(spring.length), describe(a), describe(b));
    const Vec3 span = b.position - a.position;
    const Vec3 pull = spring.stiffness * (1 - spring.length / distance) * span;
    solution.change("applySpring", std::tie(a, b), spring);
    REQUIRE(exactly("the force added to the first end", a.force - earlier, pull)
                .suspect("sign", -pull)
                .suspect("overwrites", pull - earlier)
                .suspect("not-unit", distance * pull)
                .suspect("no-rest-length", spring.stiffness * span));
    REQUIRE(exactly("the force added to the second end", b.force - earlier, -pull)
                .suspect("overwrites", -pull - earlier)
                .suspect("one-end", Vec3(0, 0, 0)));
    REQUIRE(exactly("the span between them, which a force leaves alone", b.position - a.position,
                    span));
  }
}

CHECK("links.spring.damper") {
  constexpr double dt = 1e-4;
  for (const double sign : {1, -1}) {
    Particle a = drawParticle(dt);
    Particle b = drawParticleNear(a, 1.5);
    const Vec3 earlier = a.force = b.force = random.vector(1, 3);
    const Vec3 axis = (b.position - a.position) / 1.5;
    const Vec3 parting = sign * random.between(1, 2) * axis;
    const Vec3 sideways = random.across(axis);
    b.previous = b.position - dt * (a.velocity(dt) + parting + sideways);
    const Link damper{.kind = Link::Kind::Damper, .damping = random.between(2, 8)};
    given("a damper of {} N s/m along {}, whose ends move at {} and {}", show(damper.damping),
          show(axis), show(a.velocity(dt)), show(b.velocity(dt)));
    solution.change("applyDamper", std::tie(a, b), damper, dt);
    // Taking the rate from the change of length differs by u² Δt / 2L for a sideways speed u, here
    // 1 m/s. We allow ten times that.
    const double tolerance = damper.damping * 10 * dt / 3;
    const Vec3 pull = damper.damping * parting;
    REQUIRE(near("the force added to the first end", a.force - earlier, pull, tolerance)
                .suspect("sign", -pull)
                .suspect("overwrites", pull - earlier)
                .suspect("damps-across", pull + damper.damping * sideways));
    REQUIRE(near("the force added to the second end", b.force - earlier, -pull, tolerance)
                .suspect("one-end", Vec3(0, 0, 0)));
  }
}

// Each sweep leaves the share 1 − s of a lone link's error, so what is left counts the sweeps.
CHECK("links.relax.sweeps") {
  for (const std::size_t sweeps : {3 + random.below(4), 12 + random.below(8)}) {
    std::vector<Particle> ends{drawParticle()};
    ends.push_back(drawParticleNear(ends[0], 2));
    const Link stick{.a = 1, .b = 0, .length = 1, .firmness = random.between(0.05, 0.2)};
    given("{} sweeps over one stick of firmness {} that is 1 m too long", sweeps,
          show(stick.firmness));
    const auto calls =
        solution.change<std::size_t>("relax", std::tie(ends), std::vector{stick}, sweeps);
    REQUIRE(holds(ends.size() == 2, "the number of particles has changed"));
    REQUIRE(exactly("its length afterwards", (ends[0].position - ends[1].position).norm(),
                    1 + std::pow(1 - stick.firmness, static_cast<double>(sweeps)))
                .suspect("no-effect", 2)
                .suspect("one-sweep", 2 - stick.firmness));
    REQUIRE(
        atLeast("calls of world.keepOut()", static_cast<double>(calls), static_cast<double>(sweeps))
            .suspectIf("no-keep-out", calls <= 1));
  }
}

CHECK("links.relax.kinds") {
  const std::array<const char*, 5> names{"stick", "rope", "bumper", "spring", "damper"};
  std::vector<Particle> ends;
  std::vector<Link> links;
  for (std::size_t n = 0; n < 10; ++n) {
    ends.push_back(drawParticle());
    ends.push_back(drawParticleNear(ends.back(), n < 5 ? 1.5 : 0.5));
    links.push_back({static_cast<Link::Kind>(n % 5), 2 * n, 2 * n + 1, 1});
  }
  given("ten separate links of length 1, two of each kind");
  solution.change<std::size_t>("relax", std::tie(ends), links, 2);
  REQUIRE(holds(ends.size() == 20, "the number of particles has changed"));
  const std::array<double, 10> lengths{1, 1, 1.5, 1.5, 1.5, 1, 0.5, 1, 0.5, 0.5};
  for (std::size_t n = 0; n < 10; ++n) {
    REQUIRE(exactly(fmt::format("the length of the {} that was {} long", names[n % 5],
                                n < 5 ? 1.5 : 0.5),
                    (ends[2 * n].position - ends[2 * n + 1].position).norm(), lengths[n])
                .suspect("wrong-kind", 1));
  }
}

MOTION_CHECK("links.demo.period") {
  requireOscillation(0);
}

// A chain of length 2 a sinh(w / a) between pins that are 2 w apart hangs as y = a cosh(x / a).
MOTION_CHECK("links.demo.catenary") {
  constexpr std::size_t count = 20;
  const double a = random.between(0.7, 1);
  const double halfWidth = random.between(0.8, 1);
  const double halfLength = a * std::sinh(halfWidth / a);
  const auto heightAt = [=](double x) { return a * (std::cosh(x / a) - std::cosh(halfWidth / a)); };
  const Vec3 across = random.across(Vec3::UnitY());
  const double depth = std::sqrt(halfLength * halfLength - halfWidth * halfWidth);
  Scene scene;
  scene.staging.dt = 0.004;
  scene.sweeps = 40;
  scene.drag = 6;
  std::vector<Figure> curve;
  for (std::size_t i = 0; i <= count; ++i) {
    // It starts as a V.
    const double s = 2 * static_cast<double>(i) / count - 1;
    place(scene, s * halfWidth * across - Vec3(0, depth * (1 - std::abs(s)), 0),
          i % count == 0 ? 0 : 0.1);
    if (i > 0) scene.join({Link::Kind::Stick, i - 1, i, 2 * halfLength / count});
    const double x = a * std::asinh(s * halfLength / a);
    curve.push_back(ghostBall(x * across + Vec3(0, heightAt(x), 0), 0.03)[0]);
  }
  given("a chain of {} sticks, {} m long, between pins that are {} m apart", count,
        show(2 * halfLength), show(2 * halfWidth));
  const std::vector<Moment> run = simulate(scene, 3, 0.04);
  ghost([=](double) { return curve; });

  // Straight links of length l cut the curve's corners by up to l² / 8a. A link that bears the
  // weight of n particles, at most `count`, stays stretched by 2 n g Δt² / sweeps, and the sag
  // grows by less than the chain's length does. Drag leaves e⁻⁹ of the first swing.
  const double dt = scene.staging.dt;
  const double tolerance = std::pow(2 * halfLength / count, 2) / (8 * a) +
                           2 * count * count * g * dt * dt / static_cast<double>(scene.sweeps) +
                           1e-4;
  for (const Moment& at : run) {
    plot("height of the middle (m)", at.time, at[count / 2].position.y(), heightAt(0));
  }
  for (const Motion& particle : run.back().motions) {
    REQUIRE(near(fmt::format("the height of particle {} after 3 s", particle.index),
                 particle.position.y(), heightAt(particle.position.dot(across)), 2 * tolerance));
  }
  REQUIRE(near("the sag of the middle", -run.back()[count / 2].position.y(), -heightAt(0),
               2 * tolerance));
}

}  // namespace
}  // namespace tumble::particles
