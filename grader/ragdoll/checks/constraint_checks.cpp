// The hooks that move balls or change their velocities, one call at a time.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

CHECK("links.distance.length") {
  for (const double distance : {random.between(1.6, 1.9), random.between(0.7, 0.9)}) {
    const Vec3 direction = random.direction();
    const double length = random.between(1.1, 1.3);
    Ball parent = drawBall();
    Ball child = drawBallAt(parent, distance * direction);
    given("{} and its child, {}, on a link of length {}", describe(parent), describe(child),
          show(length));
    solution.change("keepDistance", std::tie(parent, child), Joint{0, 1, length, length});
    REQUIRE(exactly("the offset between them afterwards", child.position - parent.position,
                    length * direction)
                .suspect("wrong-way", (2 * distance - length) * direction)
                .suspectIf("never-pushes",
                           distance < length &&
                               (child.position - parent.position).isApprox(distance * direction)));
  }
}

CHECK("links.distance.masses") {
  for (const bool driven : {false, true}) {
    Ball oldParent = drawBall();
    oldParent.driven = driven;
    const Ball oldChild = drawBallAt(oldParent, random.between(1.6, 1.9) * random.direction());
    given("{} and its child, {}, on a link of length 1", describe(oldParent), describe(oldChild));
    Ball parent = oldParent;
    Ball child = oldChild;
    solution.change("keepDistance", std::tie(parent, child), Joint{});
    requireShared(parent, child, parent.position - oldParent.position,
                  child.position - oldChild.position);
  }
}

CHECK("links.distance.range") {
  const Joint joint{0, 1, random.between(0.7, 0.9), random.between(1.3, 1.5)};
  for (const auto& [before, after] :
       {std::pair{1.8, joint.longest}, {1.1, 1.1}, {0.5, joint.shortest}}) {
    Ball parent = drawBall();
    Ball child = drawBallAt(parent, before * random.direction());
    given("two balls {} apart, on a link that may be from {} to {}", before, show(joint.shortest),
          show(joint.longest));
    solution.change("keepDistance", std::tie(parent, child), joint);
    const double distance = (child.position - parent.position).norm();
    REQUIRE(exactly("their distance afterwards", distance, after)
                .suspect("rigid-link", joint.longest)
                .suspect("never-pushes", 0.5));
  }
}

CHECK("contacts.gap.floor") {
  for (const double width : {random.between(0.3, 1), -random.between(0.02, 0.08)}) {
    const Ball ball = drawBall();
    const double floor = ball.position.y() - ball.radius - width;
    given("{} of radius {}, and a floor at {}", describe(ball), show(ball.radius), show(floor));
    const Gap gap = solution.call<Gap>("gapToFloor", ball, floor);
    REQUIRE(exactly("the gap's width", gap.width, width)
                .suspect("sign", -width)
                .suspect("no-radius", width + ball.radius)
                .suspect("floor-at-zero", width + floor));
    REQUIRE(exactly("its normal", gap.normal, Vec3(0, 1, 0)).suspect("sign", Vec3(0, -1, 0)));
  }
}

CHECK("contacts.gap.pair") {
  for (const double distance : {random.between(0.7, 0.9), random.between(0.15, 0.3)}) {
    const Vec3 normal = random.direction();
    const Ball b = drawBall();
    const Ball a = drawBallAt(b, distance * normal);
    given("{} of radius {}, and {} of radius {}", describe(a), show(a.radius), describe(b),
          show(b.radius));
    const Gap gap = solution.call<Gap>("gapBetween", a, b);
    REQUIRE(exactly("the gap's width", gap.width, distance - a.radius - b.radius)
                .suspect("sign", a.radius + b.radius - distance)
                .suspect("no-radius", distance)
                .suspect("one-radius", distance - 2 * a.radius)
                .suspect("one-radius", distance - 2 * b.radius));
    REQUIRE(exactly("its normal", gap.normal, normal).suspect("sign", -normal));
  }
}

CHECK("contacts.separate.overlap") {
  for (const int variant : {0, 1, 2, 3}) {
    const Gap gap{(variant == 3 ? 1 : -1) * random.between(0.02, 0.08), random.direction()};
    Ball oldB = drawBall();
    Ball oldA = drawBallAt(oldB, Vec3::Zero());
    oldA.position += (oldA.radius + oldB.radius + gap.width) * gap.normal;
    oldA.driven = variant == 1;
    oldB.driven = variant == 2;
    given("{} and {}, with a gap of {} along {}", describe(oldA), describe(oldB), show(gap.width),
          show(gap.normal));
    Ball a = oldA;
    Ball b = oldB;
    solution.change("separate", std::tie(a, b), gap);
    const Vec3 moveA = a.position - oldA.position;
    const Vec3 moveB = b.position - oldB.position;
    if (gap.width > 0) {
      REQUIRE(
          exactly("how far they move", moveA.norm() + moveB.norm(), 0).suspectIf("sticky", true));
      continue;
    }
    REQUIRE(
        exactly("the first one's move less the second's", moveA - moveB, -gap.width * gap.normal)
            .suspect("wrong-way", gap.width * gap.normal));
    requireShared(a, b, moveA, moveB);
  }
}

class BounceCheck : public RagdollCheck {
 public:
  using RagdollCheck::RagdollCheck;

 protected:
  /// Gives the relative velocity after a bounce, and demands that momentum is kept.
  Vec3 bounced(const Vec3& relative) {
    Ball first = a;
    Ball second = b;
    first.velocity = b.velocity + relative;
    given(
        "{} kg at {} m/s and {} kg at {} m/s, along {}; restitutions {} and {}, frictions {} and "
        "{}",
        show(a.mass), show(first.velocity), show(b.mass), show(b.velocity), show(normal),
        show(a.restitution), show(b.restitution), show(a.friction), show(b.friction));
    const Vec3 momentum = a.mass * first.velocity + b.mass * b.velocity;
    solution.change("bounce", std::tie(first, second), normal);
    REQUIRE(near("their momentum", a.mass * first.velocity + b.mass * second.velocity, momentum,
                 1e-6 * (a.mass + b.mass) * (relative.norm() + b.velocity.norm()))
                .suspectIfNan("zero-division"));
    return first.velocity - second.velocity;
  }

  const Vec3 normal = random.direction();
  const Vec3 tangent = random.across(normal);
  const double closing = random.between(1, 3);
  Ball b = drawBall();
  Ball a = drawBallAt(b, 0.5 * normal);
};

TUMBLE_CHECK(BounceCheck, "contacts.bounce.rebound", false) {
  const double lesser = a.restitution = random.between(0.2, 0.4);
  const double greater = b.restitution = random.between(0.6, 0.9);
  for (int order = 0; order < 2; ++order) {
    const Vec3 after = bounced(tangent - closing * normal);
    REQUIRE(exactly("the speed at which they part", after.dot(normal), lesser * closing)
                .suspect("greater-restitution", greater * closing)
                .suspect("no-one-plus", (lesser - 1) * closing));
    REQUIRE(exactly("their slip", after - after.dot(normal) * normal, tangent));
    std::swap(a.restitution, b.restitution);
  }
}

TUMBLE_CHECK(BounceCheck, "contacts.bounce.parting", false) {
  a.restitution = b.restitution = 0.5;
  REQUIRE(holds(!bounced(-closing * normal).isApprox(-closing * normal), "they do not bounce"));
  const Vec3 parting = closing * normal + tangent;
  REQUIRE(exactly("their relative velocity", bounced(parting), parting)
              .suspectIf("no-parting-test", true));
}

TUMBLE_CHECK(BounceCheck, "contacts.bounce.friction", false) {
  a.restitution = b.restitution = random.between(0.3, 0.6);
  const double lesser = a.friction = random.between(0.1, 0.2);
  const double greater = b.friction = random.between(0.4, 0.7);
  const double rebound = (1 + a.restitution) * closing;
  for (const double slip : {1.5 * rebound, 2 * rebound, 0.3 * rebound}) {
    const Vec3 after = bounced(slip * tangent - closing * normal);
    REQUIRE(near("their slip afterwards", after - after.dot(normal) * normal,
                 std::max(0.0, slip - greater * rebound) * tangent, 1e-6 * slip)
                .suspect("lesser-friction", (slip - lesser * rebound) * tangent)
                .suspect("friction-reverses", (slip - greater * rebound) * tangent));
    std::swap(a.friction, b.friction);
  }
}

CHECK("joints.limit.cone") {
  const Joint joint{.rest = random.direction(), .limit = random.between(0.4, 0.8)};
  const double distance = random.between(1.3, 1.8);
  Ball parent = drawBall();
  parent.driven = true;
  for (const double angle : {joint.limit + 0.1, random.between(1.8, 2.8), joint.limit - 0.1}) {
    const Vec3 side = random.across(joint.rest);
    const Ball child = drawBallAt(parent, distance * leaning(joint.rest, side, angle));
    REQUIRE(exactly("the child's offset afterwards", limited(parent, child, joint),
                    distance * leaning(joint.rest, side, std::min(angle, joint.limit)))
                .suspect("snaps-to-axis", distance * joint.rest)
                .suspectIf("acts-inside", angle < joint.limit));
  }
}

CHECK("joints.limit.turned") {
  for (const double limit : {random.between(0.2, 0.4), random.between(1.7, 2.2)}) {
    Ball parent = drawBall();
    parent.driven = true;
    parent.rotation = random.rotation();
    const Joint joint{.rest = random.across(parent.rotation.vec().normalized()), .limit = limit};
    const Vec3 axis = parent.rotation * joint.rest;
    const Vec3 side = parent.rotation.vec().normalized();
    const Ball child = drawBallAt(parent, leaning(axis, side, limit + 0.6));
    const Vec3 offset = limited(parent, child, joint);
    const auto isOnConeOf = [&](const Vec3& other) {
      return std::abs(angleBetween(offset, other) - limit) < 1e-6;
    };
    REQUIRE(
        exactly("the child's offset afterwards", offset, leaning(axis, side, limit))
            .suspectIf("no-rotation", isOnConeOf(joint.rest))
            .suspectIf("inverse-rotation", isOnConeOf(parent.rotation.conjugate() * joint.rest)));
  }
}

CHECK("joints.limit.masses") {
  const Joint joint{.rest = random.direction(), .limit = 0.5};
  const Vec3 side = random.across(joint.rest);
  const Ball oldParent = drawBall();
  const Ball oldChild = drawBallAt(oldParent, side);
  given("{} and its child, {}, at right angles to a cone of 0.5 rad", describe(oldParent),
        describe(oldChild));
  Ball parent = oldParent;
  Ball child = oldChild;
  solution.change("limitAngle", std::tie(parent, child), joint);
  requireShared(parent, child, parent.position - oldParent.position,
                child.position - oldChild.position);
  REQUIRE(exactly("the child's offset afterwards", child.position - parent.position,
                  leaning(joint.rest, side, 0.5)));
}

CHECK("effects.bomb.impulse") {
  for (int n = 0; n < 2; ++n) {
    const Ball old = drawBall();
    const Vec3 away = random.direction();
    const double distance = random.between(1.3, 2.5);
    const Bomb bomb{old.position - distance * away, random.between(100, 300),
                    random.between(3.5, 5)};
    given("{} of radius {}, and a bomb of strength {} and radius {} at {}", describe(old),
          show(old.radius), show(bomb.strength), show(bomb.radius), show(bomb.position));
    Ball ball = old;
    solution.change("blast", std::tie(ball), bomb);
    const Vec3 full = bomb.strength * old.crossSection() / old.mass * away;
    const Vec3 change = (bomb.radius - distance) / bomb.radius * full;
    REQUIRE(exactly("the change of its velocity", ball.velocity - old.velocity, change)
                .suspect("sign", -change)
                .suspect("no-mass", old.mass * change)
                .suspect("no-fading", full)
                .suspect("overwrites", change - old.velocity));
  }
}

CHECK("effects.bomb.range") {
  for (const int variant : {0, 1, 2}) {
    Ball ball = drawBall();
    ball.velocity.setZero();
    ball.driven = variant == 2;
    const double distance = std::array{0.0, 2.3, 1.0}[static_cast<std::size_t>(variant)];
    const Bomb bomb{ball.position - distance * random.direction(), 200, 2};
    given("{}, at rest {} m from a bomb of strength 200 and radius 2", describe(ball), distance);
    const Vec3 expected(0, variant == 0 ? 200 * ball.crossSection() / ball.mass : 0, 0);
    solution.change("blast", std::tie(ball), bomb);
    REQUIRE(exactly("its velocity", ball.velocity, expected)
                .suspectIfNan("zero-division")
                .suspectIf("beyond-radius", variant == 1));
  }
}

}  // namespace
}  // namespace tumble::ragdoll
