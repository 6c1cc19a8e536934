// The part `links`.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using LinksStick = ParticleCheck;
using LinksSpring = ParticleCheck;
using LinksDemo = ParticleCheck;

TEST_F(LinksStick, Length) {
  const Link stick{.length = random.between(1.1, 1.3)};
  for (const double distance : {random.between(1.6, 1.9), random.between(0.4, 0.7),
                                stick.length + slight, stick.length - slight}) {
    const Particle a = drawParticle(0.01);
    Particle b = drawParticleNear(a, distance, 0.01);
    b.mass = a.mass;
    inCase(distance > stick.length ? "the ends are too far apart" : "the ends are too near");
    const auto [shiftA, shiftB] = shiftsBy(a, b, stick);
    const Vec3 half = (1 - stick.length / distance) / 2 * (b.position - a.position);
    EXPECT_TRUE(withSlop("the first end's move", shiftA, half)
                    .suspectIf("dead-zone", half.norm() < slight && shiftA.norm() < negligible)
                    .suspect("wrong-way", -half));
    EXPECT_TRUE(withSlop("the second end's move", shiftB, -half));
  }
}

TEST_F(LinksStick, Masses) {
  for (const int pinned : {0, 1, 2}) {
    Particle a = drawParticle();
    Particle b = drawParticleNear(a, random.between(1.6, 1.9));
    b.mass = a.mass * random.between(2, 4);
    a.pinned = pinned == 1;
    b.pinned = pinned == 2;
    inCase(a.pinned ? "`a` is pinned" : b.pinned ? "`b` is pinned" : "neither end is pinned");
    const auto [shiftA, shiftB] = shiftsBy(a, b, {.length = 1.2});
    const double share = a.pinned ? 0 : b.pinned ? 1 : b.mass / (a.mass + b.mass);
    EXPECT_TRUE(near("the first end's share of the two moves",
                     shiftA.norm() / (shiftA.norm() + shiftB.norm()), share, typedConstant)
                    .suspect("equal-shares", 0.5)
                    .suspect("shares-swapped", 1 - share));
    EXPECT_TRUE(withSlop("their distance afterwards",
                         (a.position + shiftA - b.position - shiftB).norm(), 1.2));
  }
}

TEST_F(LinksStick, Firmness) {
  const Link stick{.length = random.between(1.1, 1.5), .firmness = random.between(0.1, 0.4)};
  for (const double distance : {2.0, 0.5}) {
    const Particle a = drawParticle();
    const Particle b = drawParticleNear(a, distance);
    const auto [shiftA, shiftB] = shiftsBy(a, b, stick);
    const double error = distance - stick.length;
    EXPECT_TRUE(withSlop("how much nearer they come",
                         distance - (a.position + shiftA - b.position - shiftB).norm(),
                         stick.firmness * error));
  }
}

/// A link that acts like a stick on one side of its length, and not at all on the other.
class LinksSlack : public ParticleCheck {
 protected:
  void requireOneWay(Link::Kind kind, double acting, double idle) {
    const Link link{
        .kind = kind, .length = random.between(1.4, 1.8), .firmness = random.between(0.5, 0.9)};
    Particle a = drawParticle();
    a.mass *= 3;
    const Particle slack = drawParticleNear(a, idle * link.length);
    Particle b = drawParticleNear(a, acting * link.length);
    // A step ago, it was on the other side of the length.
    b.previous = slack.position;
    const auto [idleA, idleB] = shiftsBy(a, slack, link);
    const auto movesAt = [&](double distance) {
      Particle first = a;
      Particle second = b;
      second.position = a.position + distance * Vec3::UnitX();
      kind == Link::Kind::Rope ? solution.satisfyRope(first, second, link)
                               : solution.satisfyBumper(first, second, link);
      return (first.position - a.position).norm() > roundingOf(extent);
    };
    noteEdge("the distance of the ends at which it starts to act", movesAt, 0.11, 7, link.length,
             2 * slight);
    const double idleMove = idleA.norm() + idleB.norm();
    const auto [shiftA, shiftB] = shiftsBy(a, b, link);
    const Vec3 closing = link.firmness * (1 - 1 / acting) * (b.position - a.position);
    EXPECT_TRUE(
        withSlop("the first end's move", shiftA, b.mass / (a.mass + b.mass) * closing)
            .suspectIf("sides-swapped", shiftA.norm() < negligible && idleMove > negligible));
    EXPECT_TRUE(withSlop("the second end's move", shiftB, -a.mass / (a.mass + b.mass) * closing));
    given("{} of length {}, whose ends are {} apart", hookFor(kind), show(link.length),
          show(idle * link.length));
    EXPECT_TRUE(unchanged("how far they move", idleMove, 0).suspectIf("acts-when-slack", true));

    // Just to either side of its length, and from a pin.
    a.pinned = true;
    for (const bool acts : {true, false}) {
      const double error = std::copysign(slight, (acts ? acting : idle) - 1);
      const Particle end = drawParticleNear(a, link.length + error);
      const Vec3 shift = shiftsBy(a, end, {.kind = kind, .length = link.length}).second;
      const Vec3 inwards = (a.position - end.position).normalized();
      EXPECT_TRUE(withSlop("the second end's move", shift, (acts ? error : 0) * inwards)
                      .suspect("dead-zone", Vec3(0, 0, 0)));
    }
  }
};

TEST_F(LinksSlack, Rope) {
  requireOneWay(Link::Kind::Rope, random.between(1.05, 1.2), 0.95);
}

TEST_F(LinksSlack, Bumper) {
  requireOneWay(Link::Kind::Bumper, random.between(0.8, 0.95), 1.05);
}

TEST_F(LinksSpring, Hooke) {
  const Link spring{.kind = Link::Kind::Spring,
                    .length = random.between(1.1, 1.3),
                    .stiffness = random.between(20, 80)};
  for (const double distance :
       {random.between(1.6, 1.9), random.between(0.4, 0.7), spring.length + slight}) {
    Particle oldA = drawParticle(0.01);
    Particle oldB = drawParticleNear(oldA, distance, 0.01);
    const Vec3 earlier = oldA.force = oldB.force = random.vector(1, 3);
    given("a spring of {} N/m and length {}, from {} to {}", show(spring.stiffness),
          show(spring.length), describe(oldA), describe(oldB));
    const Vec3 span = oldB.position - oldA.position;
    const Vec3 pull = spring.stiffness * (1 - spring.length / distance) * span;
    Particle a = oldA;
    Particle b = oldB;
    solution.applySpring(a, b, spring);
    // What `withSlop` allows the stretch, times the stiffness.
    const double tolerance =
        typedConstant * pull.norm() + spring.stiffness * (negligible + roundingOf(extent));
    inCase(distance > spring.length ? "the spring is stretched" : "the spring is squeezed");
    EXPECT_TRUE(near("the force added to the first end", a.force - earlier, pull, tolerance)
                    .suspect("no-rest-length", spring.stiffness * span));
    EXPECT_TRUE(near("the force added to the second end", b.force - earlier, -pull, tolerance));
    requireOnlyForced(oldA, a);
    requireOnlyForced(oldB, b);
  }
}

TEST_F(LinksSpring, Damper) {
  // The time step, the speed at which the ends part, and that at which they pass each other.
  for (const auto& [dt, rate, passing] : {std::array{0.005, random.between(1, 2), 1.0},
                                          {0.005, -random.between(1, 2), 1.0},
                                          {0.5, slight, 0.0}}) {
    Particle a = drawParticle(dt);
    Particle b = drawParticleNear(a, 1.5);
    const Vec3 earlier = a.force = b.force = random.vector(1, 3);
    const Vec3 axis = (b.position - a.position) / 1.5;
    const Vec3 parting = rate * axis;
    const Vec3 sideways = passing * random.across(axis);
    b.previous = b.position - dt * (a.velocity(dt) + parting + sideways);
    const Link damper{.kind = Link::Kind::Damper, .damping = random.between(2, 8)};
    given("a damper of {} N s/m along {}, whose ends move at {} and {}", show(damper.damping),
          show(axis), show(a.velocity(dt)), show(b.velocity(dt)));
    const Particle oldA = a;
    const Particle oldB = b;
    solution.applyDamper(a, b, damper, dt);
    // Taking the rate from the change of length differs by u² Δt / 2L for a sideways speed u.
    // We allow three times that. A velocity has the rounding of a position, over Δt.
    const Vec3 pull = damper.damping * parting;
    const double tolerance = typedConstant * pull.norm() +
                             damper.damping * (passing * passing * dt + roundingOf(extent) / dt);
    noteTerm("the ends' whole relative speed", (parting + sideways).norm());
    noteTerm("the rate at which they part", rate);
    inCase(passing == 0 ? "the ends part straight along the link"
           : rate > 0   ? "the ends part, and pass each other too"
                        : "the ends approach, and pass each other too");
    EXPECT_TRUE(near("the force added to the first end", a.force - earlier, pull, tolerance)
                    .suspect("damps-across", pull + damper.damping * sideways));
    EXPECT_TRUE(near("the force added to the second end", b.force - earlier, -pull, tolerance));
    requireOnlyForced(oldA, a);
    requireOnlyForced(oldB, b);
  }
}

class LinksRelax : public ParticleCheck {
 protected:
  /// Relaxes `ends`, and gives the number of calls of `keepOut`.
  double relax(const std::vector<Link>& links, std::size_t sweeps) {
    const std::size_t count = ends.size();
    const auto calls = solution.relaxAlone(ends, links, sweeps);
    EXPECT_TRUE(holds(ends.size() == count, "the number of particles has changed"));
    return static_cast<double>(calls);
  }

  double lengthOf(const Link& link) const {
    return (ends[link.a].position - ends[link.b].position).norm();
  }

  std::vector<Particle> ends;
};

TEST_F(LinksRelax, Sweeps) {
  // Each sweep leaves the share 1 − s of a lone link's error, so what is left counts the sweeps.
  // The last one still removes a centimetre.
  for (const std::size_t sweeps : {3 + random.below(4), 12 + random.below(8)}) {
    ends = {drawParticle()};
    ends.push_back(drawParticleNear(ends[0], 2));
    const Link stick{.a = 1, .b = 0, .length = 1, .firmness = random.between(0.05, 0.12)};
    given("{} sweeps over one stick of firmness {} that is 1 m too long", sweeps,
          show(stick.firmness));
    const double calls = relax({stick}, sweeps);
    const double left = std::log(lengthOf(stick) - 1) / std::log(1 - stick.firmness);
    if (std::abs(left - std::round(left)) < 0.01)
      note(exactly("the number of sweeps that would leave your error", std::round(left),
                   static_cast<double>(sweeps)));
    EXPECT_TRUE(withSlop("how much too long it is afterwards", lengthOf(stick) - 1,
                         std::pow(1 - stick.firmness, static_cast<double>(sweeps)))
                    .suspect("one-sweep", 1 - stick.firmness));
    EXPECT_TRUE(atLeast("calls of world.keepOut()", calls, static_cast<double>(sweeps))
                    .suspectIf("no-keep-out", calls <= 1));
  }

  given("a world with no links");
  EXPECT_TRUE(atLeast("calls of world.keepOut()", relax({}, 3), 1).suspectIf("no-keep-out", true));

  // In either order a sweep halves what is left. Code that stops once no end moves by a millimetre
  // leaves an error of under four.
  const Vec3 along = random.direction();
  ends = {{.pinned = true}, {.position = 1.5 * along}, {.position = 3 * along}};
  const std::vector<Link> chain{{Link::Kind::Stick, 0, 1, 1}, {Link::Kind::Stick, 1, 2, 1}};
  given("30 sweeps over two sticks of length 1 in a row from a pin, each 0.5 m too long");
  relax(chain, 30);
  for (const Link& stick : chain) {
    EXPECT_TRUE(near("a stick's length afterwards", lengthOf(stick), 1, slight + negligible));
  }
}

// The number of sweeps is judged above, so here each link is compared with the stick beside it.
TEST_F(LinksRelax, Kinds) {
  const std::array<const char*, 5> names{"stick", "rope", "bumper", "spring", "damper"};
  const std::array<bool, 10> acts{true, true, false, false, false, true, false, true, false, false};
  std::vector<Link> links;
  for (std::size_t n = 0; n < 10; ++n) {
    ends.push_back(drawParticle());
    ends.push_back(drawParticleNear(ends.back(), n < 5 ? 1.5 : 0.5));
    links.push_back({static_cast<Link::Kind>(n % 5), 2 * n, 2 * n + 1, 1, 0.4, 50, 5});
  }
  given("two sweeps over ten separate links of length 1 and firmness 0.4, two of each kind");
  relax(links, 2);
  for (std::size_t n = 0; n < 10; ++n) {
    const double before = n < 5 ? 1.5 : 0.5;
    const double asStick = lengthOf(links[n - n % 5]);
    inCase(fmt::format("a {} is too {}", names[n % 5], n < 5 ? "long" : "short"));
    EXPECT_TRUE(holds(std::abs(asStick - 1) < 0.4,
                      fmt::format("the stick that was {} long is {} long", before, show(asStick))));
    EXPECT_TRUE(withSlop(fmt::format("the length of the {} that was {} long", names[n % 5], before),
                         lengthOf(links[n]), acts[n] ? asStick : before)
                    .suspect("wrong-kind", asStick));
    EXPECT_TRUE(unchanged(fmt::format("the force on an end of that {}", names[n % 5]),
                          ends[2 * n].force, Vec3(0, 0, 0)));
  }
}

TEST_F(LinksDemo, Period) {
  requireOscillation(0);
}

// A chain of length 2 a sinh(w / a) between pins that are 2 w apart hangs as y = a cosh(x / a).
TEST_F(LinksDemo, Catenary) {
  constexpr std::size_t count = 20;
  // The links are long, so that a millimetre in each is little.
  const double a = random.between(2.8, 4);
  const double halfWidth = random.between(3.2, 4);
  const double halfLength = a * std::sinh(halfWidth / a);
  const auto heightAt = [=](double x) { return a * (std::cosh(x / a) - std::cosh(halfWidth / a)); };
  const Vec3 across = random.across(Vec3::UnitY());
  const double depth = std::sqrt(halfLength * halfLength - halfWidth * halfWidth);
  Scene scene;
  scene.staging.dt = 0.01;
  scene.sweeps = 40;
  scene.drag = 3;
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
  const std::vector<Moment> run = simulate(scene, 6, 0.08);
  ghost([=](double) { return curve; });

  // Straight links of length l cut the curve's corners by up to l² / 8a. A link that bears the
  // weight of n particles, at most `count`, stays stretched by 2 n g Δt² / sweeps, and the sag
  // grows by about as much as the chain's length does. Each link may keep an error that is
  // negligible. Drag leaves e⁻⁹ of the first swing, which is under a millimetre.
  const double dt = scene.staging.dt;
  const double tolerance = std::pow(2 * halfLength / count, 2) / (8 * a) +
                           2 * count * count * g * dt * dt / static_cast<double>(scene.sweeps) +
                           (count + 1) * negligible;
  for (const Moment& at : run) {
    plot("height of the middle (m)", at.time, at[count / 2].position.y(), heightAt(0));
  }
  for (const Motion& particle : run.back().motions) {
    EXPECT_TRUE(near(fmt::format("the height of particle {} after 6 s", particle.index),
                     particle.position.y(), heightAt(particle.position.dot(across)),
                     2 * tolerance));
  }
  EXPECT_TRUE(near("the sag of the middle", -run.back()[count / 2].position.y(), -heightAt(0),
                   2 * tolerance));
}

}  // namespace
}  // namespace tumble::particles
