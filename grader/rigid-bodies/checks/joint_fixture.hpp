// What the checks of joints share.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// The handout's limit on a joint's gap, in m, for links of up to 3 kg and dt up to 1/120 s. Its
/// own suggestions keep the gap under 1 cm there; with no drift correction it passes 8 cm.
constexpr double allowedGap = 0.03;

/// The longest step that the handout names. Drift is fastest at it, and every scene but that of the
/// period swings long enough for a joint that nothing closes to pass the limit.
constexpr double jointStep = 1.0 / 120;

inline Vec3 gapOf(const Pair& pair, const Joint& joint) {
  return placeOf(pair.a, joint.anchorA) - placeOf(pair.b, joint.anchorB);
}

class JointCheck : public RigidCheck {
 protected:
  /// Two boxes at rest, and a joint between them that is open by `gap`.
  std::pair<Pair, Joint> drawJoint(const Vec3& gap);

  /// A stout box whose long axis is y, of 1 to 3 kg.
  RigidBody drawLink();

  /// Adds a joint that is closed now, at a point of world space.
  static void join(Scene& scene, BodyId a, BodyId b, const Vec3& point);

  /// Adds a link whose top is at `top`, and returns where its bottom is.
  static Vec3 hang(Scene& scene, RigidBody link, BodyId from, const Vec3& top);

  static double widestGap(const Scene& scene, const Bodies& bodies);

  /// Like `simulate`, and demands that every joint stays closed.
  Bodies simulateJoined(const Scene& scene, double duration, double interval,
                        const std::function<void(double, const Bodies&)>& watch = {});
};

}  // namespace tumble::rigid
