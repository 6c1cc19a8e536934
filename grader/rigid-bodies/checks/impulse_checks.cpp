// base.impulse: a blow adds to the momentum and the angular momentum.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

using BaseImpulse = RigidCheck;

TEST_F(BaseImpulse, Linear) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const Vec3 j = random.vector(0.5, 3);
    const Vec3 point = body.position + random.vector(0.05, 0.4);
    given("{}\nimpulse {} at {}", describe(body), show(j), show(point));
    RigidBody after = body;
    solution.applyImpulse(after, j, point);
    const Vec3 change = after.velocity - body.velocity;
    EXPECT_TRUE(closely("change of velocity", change, j / body.mass, body.velocity.norm())
                    .suspect("not-inverted", j * body.mass)
                    .suspect("not-at-once", j * 0)
                    .suspectIfNan("uninitialised"));
    EXPECT_TRUE(samePlace(body, after));
    EXPECT_TRUE(sameRotation(body, after));
  }
}

TEST_F(BaseImpulse, Angular) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const Vec3 j = random.vector(0.5, 3);
    const Vec3 across = random.across(j.normalized());
    const Vec3 arm = 0.2 * across + random.vector(0.01, 0.08);
    const Vec3 point = body.position + arm;
    given("{}\nimpulse {} at {}", describe(body), show(j), show(point));
    RigidBody after = body;
    solution.applyImpulse(after, j, point);
    const Mat3 inverse = tensorOf(body).inverse();
    const auto withArm = [&](const Vec3& r) -> Vec3 { return inverse * r.cross(j); };
    Comparison change = closely("change of ω", after.angularVelocity - body.angularVelocity,
                                withArm(arm), inverse.norm() * point.norm() * j.norm());
    const bool unmoved = after.velocity.isApprox(body.velocity, negligible);
    change.suspect("cross-reversed", withArm(-arm))
        .suspect("world-arm", withArm(point))
        .suspect("arm-space", withArm(body.rotation.inverse() * arm))
        .suspect("arm-space", withArm(body.rotation * arm))
        .suspect("arm-space", withArm(body.rotation * point))
        .suspect("componentwise", inverse * arm.cwiseProduct(j))
        .suspectIf("not-at-once",
                   unmoved && after.angularVelocity.isApprox(body.angularVelocity, negligible));
    EXPECT_TRUE(suspectInertia(change, body, arm.cross(j)));
    EXPECT_TRUE(sameInertia(body, after));
  }
}

TEST_F(BaseImpulse, Fixed) {
  RigidBody body = drawBox();
  const Vec3 j = random.vector(0.5, 3);
  const Vec3 point = body.position + random.vector(0.05, 0.4);
  given("{}\nimpulse {} at {}", describe(body), show(j), show(point));
  RigidBody free = body;
  solution.applyImpulse(free, j, point);
  EXPECT_TRUE(holds(!free.velocity.isZero(0), "a body that is not fixed stays at rest"));

  body.fixed = true;
  given("{}\nimpulse {} at {}", describe(body), show(j), show(point));
  RigidBody after = body;
  solution.applyImpulse(after, j, point);
  EXPECT_TRUE(near("velocity", after.velocity, Vec3::Zero(), negligible)
                  .suspect("fixed-moves", j / body.mass));
  EXPECT_TRUE(near("ω", after.angularVelocity, Vec3::Zero(), negligible)
                  .suspect("fixed-moves", free.angularVelocity));
}

}  // namespace
}  // namespace tumble::rigid
