// The part `wind`.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using WindDemo = ParticleCheck;

class WindTriangle : public ParticleCheck {
 protected:
  /// The wind meets a triangle at `headOn` m/s along its normal and `edgeOn` across it, while the
  /// triangle itself moves at `own` both along and across it. Both windings are tried. Its sides
  /// are some `size` long.
  void requirePressure(double headOn, double edgeOn, double own, double size = 0.6) {
    constexpr double dt = 0.01;
    const Vec3 normal = random.direction();
    const Vec3 u = random.across(normal);
    const Vec3 start = random.vector(0.5, 2);
    const double base = size * random.between(0.8, 1.3);
    const double height = size * random.between(0.8, 1.3);
    const std::array<Vec3, 3> places{start, start + base * u,
                                     start + size / 3 * u + height * normal.cross(u)};
    const Air air{headOn * normal + edgeOn * u, random.between(0.5, 0.9)};
    const Vec3 earlier = random.vector(0.1, 0.3);
    const double perSpeedSquared = air.pressure * base * height / 6;
    const auto shareAt = [&](double speed) -> Vec3 {
      return perSpeedSquared * speed * std::abs(speed) * normal;
    };
    const Vec3 share = shareAt(headOn - own);
    noteTerm("the whole speed of the relative wind", std::hypot(headOn - own, edgeOn - own));
    noteTerm("the relative wind's speed along the normal", std::abs(headOn - own));

    for (const std::size_t winding : {1U, 2U}) {
      std::array<Particle, 3> corners;
      for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& at = places[i * winding % 3];
        const double speed = own * std::array{0.2, 0.7, 2.1}[i];
        corners[i] = {at, at - dt * speed * (normal + u), earlier, random.between(1.5, 3)};
      }
      given("wind {} with κ = {} on the triangle {}, {}, {}, whose mean velocity is {}",
            show(air.wind), show(air.pressure), show(corners[0].position),
            show(corners[1].position), show(corners[2].position), show(own * (normal + u)));
      const std::array<Particle, 3> old = corners;
      solution.applyWind(corners[0], corners[1], corners[2], air, dt);
      for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 added = corners[i].force - earlier;
        const bool fromBehind = (winding == 1) == (headOn > own);
        inCase(fmt::format("the air meets the triangle {} the normal (b − a) × (c − a)",
                           fromBehind ? "along" : "against"));
        note(near(fmt::format("the force added to `{}`, less that added to `a`", "abc"[i]),
                  corners[i].force - corners[0].force, Vec3(0, 0, 0),
                  typedConstant * share.norm() + roundingOf(1)));
        if (own != 0) noteOwnSpeed(added.dot(normal) / perSpeedSquared, headOn, own);
        EXPECT_TRUE(closely("the force added to a corner", added, share)
                        .suspect("double-area", 2 * share)
                        .suspect("no-third", 3 * share)
                        .suspect("winding", -share)
                        .suspectIf("still-cloth",
                                   headOn != 0 && added.isApprox(shareAt(headOn), typedConstant))
                        .suspectIf("along-wind",
                                   edgeOn != 0 && added.norm() > negligible &&
                                       added.normalized().cross(air.wind).norm() < negligible));
        requireOnlyForced(old[i], corners[i]);
      }
    }
  }

  /// Works back from the force to the triangle's speed. That holds for a force that is right at
  /// rest.
  void noteOwnSpeed(double signedSquare, double headOn, double own) {
    // A force that points the wrong way has another cause.
    if (signedSquare * (headOn - own) <= 0) return;
    const double felt = std::copysign(std::sqrt(std::abs(signedSquare)), signedSquare);
    note(near("the triangle's own speed along its normal, as your force has it", headOn - felt, own,
              typedConstant * std::abs(headOn - own)));
  }
};

TEST_F(WindTriangle, Facing) {
  requirePressure(random.between(3.5, 6), 0, 0);
  // A triangle of fine cloth, and a breeze.
  requirePressure(random.between(3.5, 6), 0, 0, 0.07);
  requirePressure(random.between(0.05, 0.09), 0, 0, 2);
}

TEST_F(WindTriangle, Slanted) {
  const double headOn = random.between(3.5, 6);
  requirePressure(headOn, random.between(2, 5), 0);
  requirePressure(0, random.between(2, 5), 0);
}

TEST_F(WindTriangle, Moving) {
  const double headOn = random.between(3.5, 6);
  requirePressure(headOn, 0, random.between(0.3, 0.8));
  requirePressure(0, 0, random.between(3.5, 6));
}

// Under M v̇ = M g − κ A v², the drop is (V² / g) ln cosh(g t / V), with V² = M g / κ A.
TEST_F(WindDemo, Parachute) {
  const double mass = random.between(0.05, 0.15);
  const double side = random.between(1, 1.4);
  Scene scene;
  scene.staging.dt = 0.01;
  for (const Vec3& at : {Vec3(0, 0, 0), Vec3(side, 0, 0), Vec3(0, 0, side)}) place(scene, at, mass);
  scene.sails = {{0, 1, 2}};
  scene.skins = {{{}, scene.sails, {0.2F, 0.52F, 0.85F}, "parachute", {0, 1, 2}}};
  given("a level triangle of {} m² and {} kg, dropped in still air", show(side * side / 2),
        show(3 * mass));
  const double terminal = std::sqrt(3 * mass * g / (scene.air.pressure * side * side / 2));
  const auto dropAt = [=](double t) {
    return terminal * terminal / g * std::log(std::cosh(g * t / terminal));
  };
  const std::vector<Moment> run = simulate(scene, 1.5, 0.03);
  ghost([=](double t) { return ghostBall({0, -dropAt(t), 0}, 0.03); });
  // The air feels a velocity that is half a step old, which puts the fall V Δt / 2 ahead. A typed
  // constant changes V, and so the drop, by its own share at most.
  EXPECT_TRUE(throughout(
      run, "drop (m)", [](const Moment& at) { return -at[0].position.y(); }, dropAt,
      2 * terminal * scene.staging.dt + typedConstant * dropAt(1.5)));
}

}  // namespace
}  // namespace tumble::particles
