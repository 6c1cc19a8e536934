// base.inertia, base.points and base.tensor: formulas of one body.
#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

using BaseInertia = RigidCheck;
using BasePoints = RigidCheck;
using BaseTensor = RigidCheck;

TEST_F(BaseInertia, Sphere) {
  for (int draw = 0; draw < draws; ++draw) {
    const double r = random.between(0.1, 0.45) + (draw % 2 == 0 ? 0 : 2);
    given("sphere of radius {}", show(r));
    const Mat3 right = trueMoment(Shape::sphere(r));
    EXPECT_TRUE(closely("moment", solution.moment(Shape::sphere(r)), right)
                    .suspect("hollow-sphere", right * 5 / 3)
                    .suspect("half-as-full", right / 4)
                    .suspect("full-as-half", right * 4)
                    .suspect("integer-division", right * 0)
                    .suspectIfNan("uninitialised"));
  }
}

TEST_F(BaseInertia, Box) {
  for (int draw = 0; draw < draws; ++draw) {
    const Vec3 h = drawHalfSizes();
    given("box with half sizes {}", show(h));
    const Mat3 got = solution.moment(Shape::box(h));
    const Mat3 right = trueMoment(Shape::box(h));
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      EXPECT_TRUE(closely(fmt::format("moment about {}", "xyz"[i]), got(i, i), right(i, i))
                      .suspect("half-as-full", right(i, i) / 4)
                      .suspect("full-as-half", right(i, i) * 4)
                      .suspect("wrong-axes", right(j, j))
                      .suspect("wrong-axes", right(k, k))
                      .suspect("wrong-axes", h[i] * h[i] / 3)
                      .suspect("integer-division", 0)
                      .suspectIfNan("uninitialised"));
    }
    EXPECT_TRUE(closely("the whole matrix", got, right).suspectIfNan("uninitialised"));
  }
}

TEST_F(BasePoints, ToWorld) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = drawBox();
    const Vec3 p = random.vector(0.1, 1);
    given("{}", describe(body));
    const Vec3& x = body.position;
    const Quat& q = body.rotation;
    // Only the arm is worked out; the position is added as it is.
    const double tolerance = typedConstant * p.norm() + roundingOf(x.norm());
    EXPECT_TRUE(near("worldFromBody of " + show(p), solution.worldFromBody(body, p),
                     placeOf(body, p), tolerance)
                    .suspect("inverse-rotation", x + q.inverse() * p)
                    .suspect("no-translation", q * p)
                    .suspect("transform-order", q * Vec3(x + p))
                    .suspectIfNan("uninitialised"));
  }
}

TEST_F(BasePoints, ToBody) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = drawBox();
    const Vec3 right = random.vector(0.1, 1);
    const Vec3 p = placeOf(body, right);
    given("{}", describe(body));
    const Vec3 arm = p - body.position;
    const Quat back = body.rotation.inverse();
    EXPECT_TRUE(
        closely("bodyFromWorld of " + show(p), solution.bodyFromWorld(body, p), right, p.norm())
            .suspect("inverse-rotation", body.rotation * arm)
            .suspect("no-translation", back * p)
            .suspect("transform-order", back * p - body.position)
            .suspectIfNan("uninitialised"));
  }
}

TEST_F(BasePoints, Velocity) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = moving(drawBox());
    const Vec3 arm = random.vector(0.1, 1);
    const Vec3 p = body.position + arm;
    given("{}", describe(body));
    const Vec3& spin = body.angularVelocity;
    const Quat& q = body.rotation;
    const auto with = [&](const Vec3& w, const Vec3& r) -> Vec3 {
      return body.velocity + w.cross(r);
    };
    EXPECT_TRUE(closely("velocity at " + show(p), solution.pointVelocity(body, p),
                        velocityAt(body, p), p.norm() * spin.norm())
                    .suspect("cross-reversed", with(spin, -arm))
                    .suspect("world-arm", with(spin, p))
                    .suspect("arm-space", with(spin, q.inverse() * arm))
                    .suspect("arm-space", with(spin, q * arm))
                    .suspect("arm-space", with(spin, q * p))
                    .suspect("arm-space", with(q * spin, arm))
                    .suspect("no-spin-term", body.velocity)
                    .suspect("no-linear-term", spin.cross(arm))
                    .suspect("componentwise", body.velocity + spin.cwiseProduct(arm))
                    .suspectIfNan("uninitialised"));
  }
}

/// `own` is the body-space matrix that the solution should have turned into `right`.
Comparison turnedMatrix(const char* name, const Mat3& got, const Mat3& right, const Mat3& own,
                        const RigidBody& body, double massFactor) {
  const Mat3 turn = turnOf(body);
  const Mat3 back = turn.transpose();
  return closely(name, got, right)
      .suspect("body-tensor", own)
      .suspect("tensor-transposed", back * own * turn)
      .suspect("tensor-one-sided", turn * own)
      .suspect("tensor-one-sided", turn * own * turn)
      .suspect("mass-twice", right * massFactor)
      .suspect("not-inverted", right.inverse())
      .suspectIfNan("uninitialised");
}

TEST_F(BaseTensor, World) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = drawBox();
    given("{}", describe(body));
    EXPECT_TRUE(turnedMatrix("worldInertia", solution.worldInertia(body), tensorOf(body),
                             body.inertia, body, body.mass));
  }
}

TEST_F(BaseTensor, Inverse) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody body = drawBox();
    given("{}", describe(body));
    EXPECT_TRUE(turnedMatrix("worldInverseInertia", solution.worldInverseInertia(body),
                             tensorOf(body).inverse(), body.inverseInertia(), body, 1 / body.mass));
  }
  RigidBody body = drawBox();
  body.fixed = true;
  given("{}", describe(body));
  const Mat3 got = solution.worldInverseInertia(body);
  EXPECT_TRUE(near("worldInverseInertia", got, Mat3::Zero(), negligible)
                  .suspectIf("fixed-moves", got.isApprox(tensorOf(body).inverse(), typedConstant)));
}

}  // namespace
}  // namespace tumble::rigid
