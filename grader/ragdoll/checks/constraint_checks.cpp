// The hooks that move balls, one call at a time.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

using LinksDistance = RagdollCheck;
using ContactsGap = RagdollCheck;
using ContactsSeparate = RagdollCheck;
using JointsLimit = RagdollCheck;

TEST_F(LinksDistance, Length) {
  const double length = random.between(1.1, 1.3);
  for (const double distance :
       {random.between(1.6, 1.9), random.between(0.7, 0.9), length + slight, length - slight}) {
    const Vec3 direction = random.direction();
    Ball parent = drawBall();
    Ball child = drawBallAt(parent, distance * direction);
    given("{} and its child, {}, on a link of length {}", describe(parent), describe(child),
          show(length));
    inCase(distance > length ? "the two are too far apart" : "the two are too near");
    const Vec3 start = parent.position;
    solution.keepDistance(parent, child, Joint{0, 1, length, length});
    noteShares("the child's move", "the parent's move", parent.mass / (parent.mass + child.mass),
               child.position - start - distance * direction, parent.position - start,
               (length - distance) * direction);
    const Vec3 offset = child.position - parent.position;
    const bool idle = (offset - distance * direction).norm() < negligible;
    EXPECT_TRUE(withSlop("the offset between them afterwards", offset, length * direction,
                         distance * direction)
                    .suspect("wrong-way", (2 * distance - length) * direction)
                    .suspectIf("dead-zone", idle && std::abs(distance - length) < 2 * slight)
                    .suspectIf("never-pushes", idle && distance < length));
  }
}

TEST_F(LinksDistance, Masses) {
  for (const bool driven : {false, true}) {
    Ball oldParent = drawBall();
    oldParent.driven = driven;
    oldParent.rotation = random.rotation();
    const double distance = random.between(1.6, 1.9);
    const Ball oldChild = drawBallAt(oldParent, distance * random.direction());
    given("{} and its child, {}, on a link of length 1", describe(oldParent), describe(oldChild));
    Ball parent = oldParent;
    Ball child = oldChild;
    solution.keepDistance(parent, child, Joint{});
    requireShared(parent, child, parent.position - oldParent.position,
                  child.position - oldChild.position);
    requireOnlyMoved(oldParent, parent);
    requireOnlyMoved(oldChild, child);
  }
}

TEST_F(LinksDistance, Range) {
  const Joint joint{0, 1, random.between(0.7, 0.9), random.between(1.3, 1.5)};
  for (const auto& [before, after] :
       {std::pair{1.8, joint.longest}, {1.1, 1.1}, {0.5, joint.shortest}}) {
    Ball parent = drawBall();
    Ball child = drawBallAt(parent, before * random.direction());
    given("two balls {} apart, on a link that may be from {} to {}", before, show(joint.shortest),
          show(joint.longest));
    inCase(before > after   ? "the two are further apart than `longest`"
           : before < after ? "the two are nearer than `shortest`"
                            : "the distance is within the range");
    solution.keepDistance(parent, child, joint);
    const double distance = (child.position - parent.position).norm();
    EXPECT_TRUE(withSlop("their distance afterwards", distance, after, before)
                    .suspectIf("rigid-link",
                               before == after && std::abs(distance - joint.longest) < negligible)
                    .suspect("never-pushes", 0.5));
  }
}

TEST_F(ContactsGap, Floor) {
  for (const double width : {random.between(0.3, 1), -random.between(0.02, 0.08), -0.8}) {
    const Ball ball = drawBall();
    const double floor = ball.position.y() - ball.radius - width;
    given("{} of radius {}, and a floor at {}", describe(ball), show(ball.radius), show(floor));
    inCase(width > 0              ? "the ball is clear of the floor"
           : width > -ball.radius ? "the ball overlaps the floor"
                                  : "its centre is below the floor");
    const Gap gap = solution.gapToFloor(ball, floor);
    EXPECT_TRUE(closely("the gap's width", gap.width, width, extent));
    EXPECT_TRUE(closely("its normal", gap.normal, Vec3(0, 1, 0)));
  }
}

TEST_F(ContactsGap, Pair) {
  for (const double distance : {random.between(0.7, 0.9), random.between(0.15, 0.3), 0.04}) {
    const Vec3 normal = random.direction();
    const Ball b = drawBall();
    const Ball a = drawBallAt(b, distance * normal);
    given("{} of radius {}, and {} of radius {}", describe(a), show(a.radius), describe(b),
          show(b.radius));
    inCase(distance > a.radius + b.radius ? "the balls are apart" : "the balls overlap");
    const Gap gap = solution.gapBetween(a, b);
    EXPECT_TRUE(closely("the gap's width", gap.width, distance - a.radius - b.radius, extent));
    EXPECT_TRUE(closely("its normal", gap.normal, normal));
  }
}

TEST_F(ContactsSeparate, Overlap) {
  const double deep = -random.between(0.1, 0.2);
  const std::array widths{deep, deep, deep, -slight, -deep, slight};
  for (std::size_t n = 0; n < widths.size(); ++n) {
    const double width = widths[n];
    const Gap gap{width, random.direction()};
    Ball oldB = drawBall();
    Ball oldA = drawBallAt(oldB, Vec3::Zero());
    oldA.position += (oldA.radius + oldB.radius + gap.width) * gap.normal;
    oldA.driven = n == 1;
    oldB.driven = n == 2;
    // The ball that stands for the floor is at the origin, wherever the contact is.
    if (n == 2) oldB.position.setZero();
    inCase(width > 0      ? "they are apart"
           : width > deep ? "they overlap by a few millimetres"
           : n == 2 ? "`b` stands for the floor, so the normal is not along the line of centres"
                    : "two balls overlap deeply");
    given("{} and {}, with a gap of {} along {}", describe(oldA), describe(oldB), show(gap.width),
          show(gap.normal));
    Ball a = oldA;
    Ball b = oldB;
    solution.separate(a, b, gap);
    const Vec3 moveA = a.position - oldA.position;
    const Vec3 moveB = b.position - oldB.position;
    if (width > 0) {
      EXPECT_TRUE(
          unchanged("how far they move", moveA.norm() + moveB.norm(), 0).suspectIf("sticky", true));
    } else {
      if (n == 0)
        noteShares("the move of `a`", "the move of `b`", b.mass / (a.mass + b.mass), moveA, moveB,
                   -width * gap.normal);
      EXPECT_TRUE(withSlop("the first one's move less the second's", moveA - moveB,
                           -width * gap.normal, Vec3(0, 0, 0))
                      .suspect("wrong-way", width * gap.normal)
                      .suspectIf("dead-zone", width > deep && (moveA - moveB).norm() < negligible));
    }
    if (width == deep) requireShared(a, b, moveA, moveB);
    requireOnlyMoved(oldA, a);
    requireOnlyMoved(oldB, b);
  }
}

TEST_F(JointsLimit, Cone) {
  const double usual = random.between(0.4, 0.8);
  const double distance = random.between(1.3, 1.8);
  Ball parent = drawBall();
  parent.driven = true;
  for (const auto& [limit, angle] : {std::pair{usual, usual + 0.1},
                                     {usual, random.between(1.8, 2.8)},
                                     {usual, usual - 0.1},
                                     {0.2, 0.21},
                                     {0.2, 0.19},
                                     {0, usual},
                                     {std::numbers::pi, 2.8}}) {
    const Joint joint{.rest = random.direction(), .limit = limit};
    const Vec3 side = random.across(joint.rest);
    const Ball child = drawBallAt(parent, distance * leaning(joint.rest, side, angle));
    inCase(angle < limit ? "the child is inside its cone"
           : angle > 1.6 ? "the child is more than a right angle from the axis"
                         : "the child is a little outside its cone");
    const auto movesFrom = [&](double length, double lean) {
      const Vec3 start = length * leaning(joint.rest, side, lean);
      Ball other = child;
      other.position = parent.position + start;
      return (limited(parent, other, joint) - start).norm() > roundingOf(4 * extent);
    };
    const bool movesUnitLink = movesFrom(1, angle);
    const Vec3 offset = limited(parent, child, joint);
    const bool idle = (parent.position + offset - child.position).norm() < negligible;
    const auto movesAt = [&](double lean) { return movesFrom(distance, lean); };
    if (angle == usual + 0.1)
      noteEdge("the angle from the axis at which it starts to act", movesAt, 0.002, 3.1, usual,
               0.01);
    note(closely("their distance afterwards", offset.norm(), distance, extent));
    note(near("the child's angle from the axis afterwards", angleBetween(offset, joint.rest),
              std::min(angle, limit), turnTolerance(angle)));
    EXPECT_TRUE(near("the child's offset afterwards", offset,
                     distance * leaning(joint.rest, side, std::min(angle, limit)),
                     distance * turnTolerance(angle))
                    .suspect("snaps-to-axis", distance * joint.rest)
                    .suspectIf("unit-link-only", idle && angle > limit && movesUnitLink)
                    .suspectIf("acts-inside", angle < limit)
                    .suspectIf("dead-zone", idle && angle < limit + 0.05));
  }
}

TEST_F(JointsLimit, Turned) {
  for (const double limit : {random.between(0.2, 0.4), random.between(1.7, 2.2)}) {
    Ball parent = drawBall();
    parent.driven = true;
    parent.rotation = random.rotation();
    const Joint joint{.rest = random.across(parent.rotation.vec().normalized()), .limit = limit};
    const Vec3 axis = parent.rotation * joint.rest;
    const Vec3 side = parent.rotation.vec().normalized();
    const Ball child = drawBallAt(parent, leaning(axis, side, limit + 0.6));
    inCase(limit > 1 ? "the child is more than a right angle from the axis"
                     : "the child is less than a right angle from the axis");
    const Vec3 offset = limited(parent, child, joint);
    const auto isOnConeOf = [&](const Vec3& other) {
      return std::abs(angleBetween(offset, other) - limit) < negligible;
    };
    EXPECT_TRUE(
        near("the child's offset afterwards", offset, leaning(axis, side, limit),
             turnTolerance(limit + 0.6))
            .suspectIf("no-rotation", isOnConeOf(joint.rest))
            .suspectIf("inverse-rotation", isOnConeOf(parent.rotation.conjugate() * joint.rest)));
  }
}

TEST_F(JointsLimit, Masses) {
  const Joint joint{.rest = random.direction(), .limit = 0.5};
  const Vec3 side = random.across(joint.rest);
  const Ball oldParent = drawBall();
  Ball oldChild = drawBallAt(oldParent, side);
  oldChild.rotation = random.rotation();
  given("{} and its child, {}, at right angles to a cone of 0.5 rad", describe(oldParent),
        describe(oldChild));
  Ball parent = oldParent;
  Ball child = oldChild;
  solution.limitAngle(parent, child, joint);
  requireShared(parent, child, parent.position - oldParent.position,
                child.position - oldChild.position);
  EXPECT_TRUE(near("the child's offset afterwards", child.position - parent.position,
                   leaning(joint.rest, side, 0.5), turnTolerance(std::numbers::pi / 2)));
  requireOnlyMoved(oldParent, parent);
  requireOnlyMoved(oldChild, child);
}

}  // namespace
}  // namespace tumble::ragdoll
