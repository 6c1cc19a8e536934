// base.demo: a free body over time.
#include <numbers>

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {
namespace {

using BaseDemo = RigidCheck;

// One box, described in two body frames, must move in one way.
TEST_F(BaseDemo, Frames) {
  const RigidBody first = drawBox();
  // The second frame's x, y and z axes are the first's y, z and x.
  const Quat firstFromSecond(0.5, 0.5, 0.5, 0.5);
  const Vec3& h = first.shape.halfSizes();
  RigidBody second = solidBody(Shape::box({h.y(), h.z(), h.x()}), first.mass, "relabelled box");
  second.position = first.position;
  second.rotation = first.rotation * firstFromSecond;

  // The blow at a corner is scaled to give 3 rad/s.
  const Vec3 corner = h.cwiseProduct(random.vector(0.5, 1).cwiseSign());
  const Vec3 arm = first.rotation * corner;
  Vec3 blow = random.across(arm.normalized());
  const Vec3 spin = tensorOf(first).inverse() * arm.cross(blow);
  blow *= 3 / spin.norm();

  const double dt = 1e-3;
  const double duration = 0.5;
  Scene scene = sceneOf({first, second}, dt, baseOnly, weightless);
  scene.impulses = {{0, 1, blow, corner}, {0, 2, blow, firstFromSecond.inverse() * corner}};
  given("one box in two body frames, each hit by {} at {}; {}", show(blow),
        show(placeOf(first, corner)), listOf(scene));

  // A first-order scheme may treat the axes in turn, and so differ between frames by its own error.
  // That is about |ω|²·dt·t in angle, times the ratio of the moments, which is under 6.
  const double error = 6 * 9 * dt * duration;
  const auto angleBetween = [&](const Bodies& two) {
    return anglesBetween(two[0].rotation * firstFromSecond, two[1].rotation).norm();
  };
  const Bodies end = simulate(scene, duration, 0.02, [&](double time, const Bodies& now) {
    plot("angle between the two boxes (rad)", time, angleBetween(now), 0, error);
  });
  EXPECT_TRUE(holds((end[0].position - first.position).norm() > negligible &&
                        anglesBetween(first.rotation, end[0].rotation).norm() > error,
                    "the blow has not set the box moving and turning"));
  EXPECT_TRUE(closely("how far the second has moved at 0.5 s, given the first",
                      end[1].position - first.position, end[0].position - first.position,
                      first.position.norm()));
  EXPECT_TRUE(atMost("angle between the two at 0.5 s", angleBetween(end), error));
}

/// A top with two equal moments, I, and a third, I₃, about `axis` turns about its angular momentum
/// L at |L|/I, while it turns about that axis at ω₃·(1 − I₃/I).
Quat exactTop(const RigidBody& top, int axis, double time) {
  const double across = top.inertia((axis + 1) % 3, (axis + 1) % 3);
  const double own = (top.rotation.inverse() * top.angularVelocity)[axis];
  const Vec3 precession = tensorOf(top) * top.angularVelocity / across;
  const Vec3 spin = Vec3::Unit(axis) * own * (1 - top.inertia(axis, axis) / across);
  return turnBy(precession * time) * top.rotation * turnBy(spin * time);
}

// Energy says little here: valid schemes gain or lose it, and wrong ones can keep it. What marks a
// valid scheme is that it converges to the exact motion.
TEST_F(BaseDemo, Spin) {
  const int axis = static_cast<int>(random.below(3));
  Vec3 h = Vec3::Constant(random.between(0.15, 0.2));
  h[axis] = random.between(0.35, 0.45);
  RigidBody top = heavy(solidBody(Shape::box(h), 1, "top"));
  top.rotation = random.rotation();
  top.angularVelocity = top.rotation * random.vector(1.3, 1.8);

  expecting([=](double time) { return Bodies{turnedTo(top, exactTop(top, axis, time))}; });
  const auto worstError = [&](double dt, double allowed) {
    given("{}\nspinning freely for 1 s with dt = {}", describe(top), dt);
    double worst = 0;
    simulate(sceneOf({top}, dt, baseOnly, weightless), 1, 0.1, [&](double time, const Bodies& now) {
      const double angle = anglesBetween(exactTop(top, axis, time), now[0].rotation).norm();
      plot("angle from the exact motion (rad)", time, angle, 0, allowed);
      worst = std::max(worst, angle);
    });
    return worst;
  };
  const double coarse = worstError(1e-2, 0);
  // A first-order error shrinks ten times with dt; eight leaves room for the higher orders.
  // Substeps and exact schemes do not shrink, so an error of |ω|²·dt·t = 0.01 at the fine step
  // passes too. A typed constant in the angle, and a guard in each step's normalising, do not
  // shrink either.
  const double allowed = std::max(coarse / 8, 0.01) + typedConstant * top.angularVelocity.norm();
  const double fine = worstError(1e-3, allowed);
  const std::string before = show(coarse) + " with dt = 0.01";
  EXPECT_TRUE(atMost("largest angle from the exact motion, which was " + before, fine, allowed));
}

// The tennis racket theorem, with the solution's own moments, as in its videos.
TEST_F(BaseDemo, Racket) {
  std::vector<double> sizes{random.between(0.04, 0.06), random.between(0.19, 0.22),
                            random.between(0.38, 0.42)};
  const double middleSize = sizes[1];
  random.shuffle(sizes);
  RigidBody racket = heavy(solidBody(Shape::box(Vec3(sizes.data())), 1, "racket"));
  racket.rotation = random.rotation();

  for (int axis = 0; axis < 3; ++axis) {
    // The wobble of 2% grows as exp(0.7·|ω|·t) about the middle axis, and flips it within 2 s.
    racket.angularVelocity =
        racket.rotation * Vec3(5 * Vec3::Unit(axis) + 0.1 * Vec3::Unit((axis + 1) % 3));
    Scene scene = sceneOf({racket}, 1e-3, baseOnly, weightless);
    scene.bodies[0].inertiaGiven = false;
    const bool isMiddle = racket.shape.halfSizes()[axis] == middleSize;
    const double duration = isMiddle ? 3 : 2;
    given("{}\nspinning near its {} axis for {} s with dt = 0.001", describe(racket), "xyz"[axis],
          duration);
    const Vec3 start = racket.rotation * Vec3::Unit(axis);
    double tilt = 0;
    simulate(scene, duration, 0.1, [&](double time, const Bodies& now) {
      const double cosine = start.dot(turnOf(now[0]).col(axis));
      tilt = std::max(tilt, std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / std::numbers::pi);
      plot(isMiddle ? "largest tilt so far of the middle axis, which must reach the band (°)"
                    : "largest tilt so far of a stable axis (°)",
           time, tilt, isMiddle ? 180 : 0, isMiddle ? 45 : 20);
    });
    // In the exact motion these are over 170° and under 6°.
    if (isMiddle) {
      EXPECT_TRUE(atLeast("how far this axis, the middle one, turns over, in degrees", tilt, 135));
    } else {
      EXPECT_TRUE(atMost("how far this axis, a stable one, tilts, in degrees", tilt, 20));
    }
  }
}

}  // namespace
}  // namespace tumble::rigid
