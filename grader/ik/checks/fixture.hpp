// What the checks of inverse kinematics share. Most targets are the tip of a pose that is drawn
// first.
#pragma once

#include <complex>

#include "generated/ik/hook_calls.hpp"
#include "grader/engine/checks/scene_check.hpp"
#include "grader/ik/playback.hpp"

namespace tumble::ik {

// An angle that is off by x moves the tip by x times the reach at most, so each of these is also a
// share of the reach.

/// What is lost each time that a whole turn is taken off as 6.28.
constexpr double turnSlack = 2 * pi - 6.28;
/// For an angle that is not wrapped: π typed as 3.14, an arc cosine that is kept a guard's width
/// from ±1, which is √(2 guard), and a turn that is too small to make. It comes to 0.004.
constexpr double angleSlack = turnSlack / 2 + 1.42e-3 + negligible;
/// For one that may be wrapped three times: as a difference, as a bone's angle, and as a heading.
constexpr double wrappedSlack = angleSlack + 3 * turnSlack;
/// Within this, an angle or a length is just the one that a known mistake gives.
constexpr double hintSlack = 1e-4;

/// `angleSlack` if no sum of the chain's heading and angles comes near ±π, and else `wrappedSlack`.
inline double slackOf(const Chain& chain) {
  double sum = std::abs(chain.heading);
  for (const Bone& bone : chain.bones) sum += std::abs(bone.angle);
  return sum < 3 ? angleSlack : wrappedSlack;
}

/// The end of the first `count` bones, or of all.
inline Vec2 tipOf(const Chain& chain, std::size_t count = SIZE_MAX) {
  std::complex<double> z;
  for (std::size_t i = std::min(count, chain.bones.size()); i-- > 0;) {
    z = std::polar(1.0, chain.bones[i].angle) * (z + chain.bones[i].length);
  }
  z *= std::polar(1.0, chain.heading);
  return chain.root + Vec2(z.real(), z.imag());
}

/// The least turn from one direction to another.
inline double turnBetween(double from, double to) {
  return angleOf(unitAt(to - from));
}

/// The turn of one joint that points the tip at the target.
inline double turnToAim(const Chain& chain, std::size_t joint, const Vec2& target) {
  const Vec2 pivot = tipOf(chain, joint);
  return turnBetween(angleOf(tipOf(chain) - pivot), angleOf(target - pivot));
}

inline Chain posed(Chain chain, double shoulder, double elbow) {
  chain.bones[0].angle = shoulder;
  chain.bones[1].angle = elbow;
  return chain;
}

/// The nearest to the target on a fine grid of the allowed poses with the chain's bend. The best
/// pose is at least as near, however coarse the grid is.
inline Chain bestOnGrid(const Chain& chain, const Vec2& target) {
  constexpr int lines = 200;
  const Bone& shoulder = chain.bones[0];
  const Bone& elbow = chain.bones[1];
  const double end = chain.bend == Bend::Anticlockwise ? elbow.upper : elbow.lower;
  std::vector<Vec2> tips;
  for (int j = 0; j <= lines; ++j) {
    tips.emplace_back(Vec2(shoulder.length, 0) + elbow.length * unitAt(end * j / lines));
  }
  double least = INFINITY;
  Vec2 best = Vec2::Zero();
  for (int i = 0; i <= lines; ++i) {
    const double angle = std::lerp(shoulder.lower, shoulder.upper, 1.0 * i / lines);
    const Vec2 local = Eigen::Rotation2Dd(-chain.heading - angle) * (target - chain.root);
    for (int j = 0; const Vec2& tip : tips) {
      const double miss = (tip - local).squaredNorm();
      if (miss < least) best = Vec2(angle, end * j / lines);
      least = std::min(least, miss);
      ++j;
    }
  }
  return posed(chain, best[0], best[1]);
}

/// How much nearer the tip could come by one joint alone, while the other stays at its limit.
inline double gainByOtherJoint(const Chain& pose, const Vec2& target) {
  double gain = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    const Bone& held = pose.bones[1 - i];
    if (std::min(held.angle - held.lower, held.upper - held.angle) > hintSlack) continue;
    Chain aimed = pose;
    Bone& bone = aimed.bones[i];
    bone.angle += turnToAim(pose, i, target);
    bone.angle = std::clamp(bone.angle, bone.lower, bone.upper);
    if (signOf(pose.bend) * aimed.bones[1].angle < 0) continue;
    gain = std::max(gain, (tipOf(pose) - target).norm() - (tipOf(aimed) - target).norm());
  }
  return gain;
}

/// Which joint a pose holds at which limit, in words for a finding.
inline std::string heldJointOf(const Chain& pose) {
  for (std::size_t i = 0; i < 2; ++i) {
    const Bone& bone = pose.bones[i];
    const bool isLow = bone.angle < bone.lower + 1e-9;
    if (bone.isFree() || (!isLow && bone.angle < bone.upper - 1e-9)) continue;
    return i == 1 ? "the best pose holds the elbow at a limit"
                  : fmt::format("the best pose holds the shoulder at its {} limit",
                                isLow ? "lower" : "upper");
  }
  return pose.bones[1].angle == 0 ? "the best pose has a straight elbow"
                                  : "the best pose is at no limit";
}

inline std::string describe(const Chain& chain) {
  std::string text =
      fmt::format("a chain from {} with heading {}", show(chain.root), show(chain.heading));
  for (const Bone& bone : chain.bones) {
    text += fmt::format("; length {} at {}", show(bone.length), show(bone.angle));
    if (!bone.isFree()) text += " within " + show(Vec2(bone.lower, bone.upper));
  }
  return text;
}

class IkCheck : public SceneCheckOf<Hooks> {
 protected:
  /// Of unequal free bones, at angles that are not 0. If `placed`, so are its root and heading. No
  /// bone heads beyond ±3 rad, so that its joints are where they should be even with a typed π.
  Chain drawChain(std::size_t bones, bool placed = true) {
    Chain chain;
    if (placed) {
      chain.root = random.vector(0.5, 2).head<2>();
      chain.heading = random.between(0.7, 2.4);
      chain.heading *= random.sign();
    }
    double heading = chain.heading;
    for (std::size_t i = 0; i < bones; ++i) {
      const double length = i % 2 == 0 ? random.between(1.1, 1.4) : random.between(0.5, 0.8);
      const double size = random.between(0.3, 0.9);
      double angle = random.sign() * size;
      if (std::abs(heading + angle) > 3) angle = -angle;
      heading += angle;
      chain.bones.push_back({length, angle});
    }
    return chain;
  }

  /// Two bones with limits, straight.
  Chain drawLimitedArm(Bend bend) {
    Chain arm = posed(drawChain(2), 0, 0);
    arm.bend = bend;
    for (Bone& bone : arm.bones) {
      bone.lower = -random.between(1.2, 2);
      bone.upper = random.between(1.2, 2);
    }
    return arm;
  }

  /// Gives the chain as the hook leaves it, and demands that only its angles have changed, and with
  /// `mayRebend` its bend.
  Chain after(const Chain& before, const std::function<void(Chain&)>& hook,
              bool mayRebend = false) {
    Chain now = before;
    hook(now);
    EXPECT_TRUE(holds(before.bones.size() == now.bones.size(), "the number of bones has changed"));
    for (std::size_t i = 0; i < now.bones.size(); ++i)
      requireSameBone(before.bones[i], now.bones[i]);
    EXPECT_TRUE(near("the chain's root, which should stay as it is", now.root, before.root,
                     roundingOf(pi)));
    EXPECT_TRUE(near("its heading, which should stay as it is", now.heading, before.heading,
                     roundingOf(pi)));
    EXPECT_TRUE(holds(mayRebend || now.bend == before.bend, "the chain's `bend` has changed"));
    return now;
  }

  Chain tracked(const Chain& chain, const Vec2& target, double maxTurn) {
    const auto hook = [&](Chain& now) { solution.track(now, target, maxTurn); };
    return after(chain, hook, /*mayRebend=*/true);
  }

  Chain descended(const Chain& chain, const Vec2& target, const Descent& descent) {
    return after(chain, [&](Chain& now) { sweepsMade = solution.solveCcd(now, target, descent); });
  }

  using TwoBoneSolver = void (Hooks::*)(Chain&, const Vec2&);
  /// A solver of two bones must also leave finite angles with the chain's bend.
  Chain solved(TwoBoneSolver hook, const Chain& chain, const Vec2& target) {
    given("{}; bent {} towards {}", describe(chain),
          chain.bend == Bend::Clockwise ? "clockwise" : "anticlockwise", show(target));
    Chain pose = after(chain, [&](Chain& now) { (solution.*hook)(now, target); });
    for (const Bone& bone : pose.bones) {
      EXPECT_TRUE(
          holds(std::abs(bone.angle) <= pi + angleSlack, "a bone's angle is " + show(bone.angle))
              .suspectIf("out-of-reach", std::isnan(bone.angle))
              .suspectIf("not-wrapped", true));
    }
    const double elbow = pose.bones[1].angle;
    EXPECT_TRUE(holds(signOf(chain.bend) * std::sin(elbow) > -angleSlack,
                      "the elbow's angle is " + show(elbow))
                    .suspectIf("wrong-bend", true));
    return pose;
  }

  void requireWithinLimits(const Chain& chain) {
    for (const Bone& bone : chain.bones) {
      const double allowed = std::clamp(bone.angle, bone.lower, bone.upper);
      note(near(&bone == chain.bones.data() ? "how far the first bone is beyond its limits"
                                            : "how far a later bone is beyond its limits",
                std::abs(bone.angle - allowed), 0, angleSlack));
      EXPECT_TRUE(
          holds(bone.angle >= bone.lower - angleSlack && bone.angle <= bone.upper + angleSlack,
                "a bone's angle is " + show(bone.angle))
              .suspectIf("no-limits", std::isfinite(bone.angle)));
    }
  }

  /// Demands of `solveLimited` a pose that is as near as any allowed one, but for `slack` of its
  /// reach.
  void requireBestAllowed(const Chain& chain, const Vec2& target, double slack) {
    const Chain best = bestOnGrid(chain, target);
    inCase(heldJointOf(best));
    const Chain pose = solved(&Hooks::solveLimited, chain, target);
    requireWithinLimits(pose);
    // A pose that was only clamped still has the unlimited one's elbow, with the shoulder held.
    const double a = chain.bones[0].length;
    const double b = chain.bones[1].length;
    const double wanted = std::clamp((target - chain.root).norm(), std::abs(a - b), a + b);
    const Bone& shoulder = pose.bones[0];
    const bool clamped =
        std::abs((tipOf(pose) - chain.root).norm() - wanted) < hintSlack &&
        std::min(shoulder.angle - shoulder.lower, shoulder.upper - shoulder.angle) < hintSlack;
    const double excess = (tipOf(pose) - target).norm() - (tipOf(best) - target).norm();
    for (std::size_t i = 0; i < 2; ++i) {
      // Two poses may be nearly as good, so only a pose that is worse has wrong angles.
      const double right = (excess > slack * chain.reach() ? best : pose).bones[i].angle;
      note(near(i == 0 ? "the shoulder's angle" : "the elbow's angle", pose.bones[i].angle, right,
                0.04));
    }
    EXPECT_TRUE(
        atMost("how much further the tip is from the target than in the best allowed pose", excess,
               slack * chain.reach())
            .suspectIf("only-clamped", clamped)
            .suspectIf("other-not-aimed", gainByOtherJoint(pose, target) > slack * chain.reach()));
  }

  /// Demands the same length and limits, though they may have passed through single precision.
  void requireSameBone(const Bone& before, const Bone& now) {
    EXPECT_TRUE(near("a bone's length and limits, which should stay as they are",
                     Vec3(now.length, now.lower, now.upper),
                     Vec3(before.length, before.lower, before.upper), roundingOf(pi)));
  }

  static Scene sceneOf(const Rig& rig, const Target& target) {
    Scene scene;
    scene.staging.dt = 0.02;
    scene.addTarget("target", target, {0.88F, 0.14F, 0.14F});
    scene.addRig("arm", rig, {0.2F, 0.52F, 0.85F});
    return scene;
  }

  /// A point on the bone that has this place in the cast: 0 is its start and 1 its tip.
  static Vec2 pointOf(const Scene& scene, const Moment& at, std::size_t bone, double share) {
    return alongBone(at[bone].position, at[bone].rotation, 2 * scene.cast[bone].halfSizes[0],
                     share);
  }

  std::size_t sweepsMade = 0;  ///< as `solveCcd` last said
};

}  // namespace tumble::ik

#define CHECK(id) TUMBLE_CHECK(IkCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(IkCheck, id, true)
