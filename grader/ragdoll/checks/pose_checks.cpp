// The hooks that work out a pose. Each input is built from its answer.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

using JointsOrient = RagdollCheck;

TEST_F(JointsOrient, Turn) {
  // The third is just too large for the vectors to be taken for equal, and the fourth just too
  // small for them to be taken for opposite.
  for (const double angle :
       {random.between(0.4, 0.9), random.between(2.2, 2.9), 0.025, 3.08, 0.0}) {
    const Vec3 from = random.direction();
    const Vec3 side = random.across(from);
    const Quat turn = requireTurn(from, leaning(from, side, angle));
    const Vec3 hinge = from.cross(side);
    EXPECT_TRUE(closely("where it takes the axis that is across both", turn * hinge, hinge));
  }
}

TEST_F(JointsOrient, Child) {
  for (const double angle : {random.between(0.5, 1.2), random.between(1.8, 2.6)}) {
    Ball parent = drawBall();
    parent.rotation = random.rotation();
    const Joint joint{.rest = random.direction()};
    const Vec3 axis = parent.rotation * joint.rest;
    const Quat swing(Eigen::AngleAxisd(angle, random.across(axis)));
    Ball child = drawBallAt(parent, random.between(1.3, 1.8) * (swing * axis));
    child.rotation = random.rotation();
    given("{} and its child at {}, with the rest direction {}", describe(parent),
          show(child.position), show(joint.rest));
    const Quat found = solution.childRotation(parent, child, joint);
    const Eigen::AngleAxisd swung(found.normalized() * parent.rotation.conjugate());
    if (swung.axis().isApprox(swing.vec().normalized(), typedConstant))
      note(near("the angle by which the child swings from its parent's rotation", swung.angle(),
                angle, turnTolerance(angle)));
    // A small turn changes a matrix by √2 times its angle.
    EXPECT_TRUE(
        near("the child's rotation, as a matrix", found.matrix(),
             (swing * parent.rotation).matrix(), std::numbers::sqrt2 * turnTolerance(angle))
            .suspect("product-order", (parent.rotation * swing).matrix())
            .suspectIf("no-twist", (found * joint.rest).isApprox(swing * axis, negligible)));
  }
}

class EffectsLimb : public RagdollCheck {
 protected:
  /// Builds a limb from a triangle whose apex, the bend, is `along` the span and `out` from it.
  void requireBend(const Quat& rotation, double span, double along) {
    Ball parent = drawBall();
    parent.rotation = rotation;
    const Vec3 axis = random.direction();
    const Vec3 side = random.across(axis);
    const double out = random.between(0.2, 0.4);
    const Limb limb{.socket = random.vector(0.05, 0.2),
                    .pole = rotation.conjugate() * leaning(axis, side, random.between(0.6, 2.5)),
                    .upper = std::hypot(along, out),
                    .lower = std::hypot(span - along, out)};
    const Vec3 socket = parent.position + rotation * limb.socket;
    Ball child = drawBall();
    child.position = socket + span * axis;
    const Vec3 bend = askBend(parent, child, limb);
    const Vec3 foot = socket + along * axis;
    const double s = (bend - socket).dot(axis);
    const Vec3 across = bend - socket - s * axis;
    inCase(along > 0 ? "s is positive" : "s is negative");
    note(withSlop("s, the distance of your bend along the line from the socket to the child", s,
                  along, 0));
    note(withSlop("h, the distance of your bend from that line", across.norm(), out, 0));
    note(near("k, the direction of your bend from that line", across.normalized(), side,
              4 * typedConstant));
    EXPECT_TRUE(
        withSlop("the bend", bend, foot + out * side, socket)
            .suspect("bends-backwards", foot - out * side)
            .suspect("no-rotation", foot + out * axis.cross(limb.pole).cross(axis).normalized())
            .suspectIf("equal-bones", std::abs((bend - socket).dot(axis) - span / 2) < negligible));
  }
};

TEST_F(EffectsLimb, Bones) {
  requireBend(Quat::Identity(), 0.6, random.between(0.35, 0.5));
  requireBend(Quat::Identity(), 0.3, -random.between(0.05, 0.2));
}

TEST_F(EffectsLimb, Pole) {
  for (int n = 0; n < 3; ++n) {
    const Quat rotation = random.rotation();
    requireBend(rotation, 0.6, random.between(0.35, 0.5));
  }
}

TEST_F(EffectsLimb, Reach) {
  // Too far; too near with the longer bone first; too near with the shorter bone first.
  for (const auto& [upper, lower, span, along] :
       {std::array{0.4, 0.3, 0.9, 0.4}, {0.6, 0.2, 0.3, 0.6}, {0.2, 0.6, 0.3, -0.2}}) {
    const Ball parent = drawBall();
    const Vec3 axis = random.direction();
    const Limb limb{.pole = random.across(axis), .upper = upper, .lower = lower};
    inCase(span > upper + lower ? "the child is too far"
           : along > 0          ? "the child is too near, and `upper` is the longer"
                                : "the child is too near, and `lower` is the longer");
    // The handout allows 3 mm. A guard under the root lifts the bend by 1 mm, one on the cosine by
    // 0.9 mm, and one on the distance by 0.8 mm.
    EXPECT_TRUE(near("the bend", askBend(parent, drawBallAt(parent, span * axis), limb),
                     parent.position + along * axis, 3 * negligible)
                    .suspectIfNan("out-of-reach"));
  }
}

}  // namespace
}  // namespace tumble::ragdoll
