// The hooks of single links.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using LinksStick = ParticleCheck;
using LinksSpring = ParticleCheck;

TEST_F(LinksStick, Length) {
  const Link stick{.length = random.between(1.1, 1.3)};
  for (const double distance : {random.between(1.6, 1.9), random.between(0.4, 0.7),
                                stick.length + slight, stick.length - slight}) {
    const Particle a = drawParticle(0.01);
    Particle b = drawParticleNear(a, distance, 0.01);
    b.mass = a.mass;
    const auto [shiftA, shiftB] = shiftsBy(a, b, stick);
    const Vec3 half = (1 - stick.length / distance) / 2 * (b.position - a.position);
    EXPECT_TRUE(withSlop("the first end's move", shiftA, half)
                    .suspect(half.norm() < slight ? "dead-zone" : "no-effect", Vec3(0, 0, 0))
                    .suspect("wrong-way", -half)
                    .suspect("not-unit", distance * half));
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
                         stick.firmness * error)
                    .suspect("no-firmness", error));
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
    const Particle b = drawParticleNear(a, acting * link.length);
    const auto [idleA, idleB] = shiftsBy(a, slack, link);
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
    EXPECT_TRUE(near("the force added to the first end", a.force - earlier, pull, tolerance)
                    .suspect("sign", -pull)
                    .suspect("overwrites", pull - earlier)
                    .suspect("not-unit", distance * pull)
                    .suspect("no-rest-length", spring.stiffness * span));
    EXPECT_TRUE(near("the force added to the second end", b.force - earlier, -pull, tolerance)
                    .suspect("overwrites", -pull - earlier)
                    .suspect("one-end", Vec3(0, 0, 0)));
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
    EXPECT_TRUE(near("the force added to the first end", a.force - earlier, pull, tolerance)
                    .suspect("sign", -pull)
                    .suspect("overwrites", pull - earlier)
                    .suspect("damps-across", pull + damper.damping * sideways));
    EXPECT_TRUE(near("the force added to the second end", b.force - earlier, -pull, tolerance)
                    .suspect("overwrites", -pull - earlier)
                    .suspect("one-end", Vec3(0, 0, 0)));
    requireOnlyForced(oldA, a);
    requireOnlyForced(oldB, b);
  }
}

}  // namespace
}  // namespace tumble::particles
