// What the checks of ragdolls share: lopsided inputs, and scenes with known motions.
#pragma once

#include "grader/marking/scene_check.hpp"
#include "grader/ragdoll/playback.hpp"

namespace tumble::ragdoll {

class RagdollCheck : public SceneCheck {
 public:
  static constexpr const char* assignment = "ragdoll";
  using SceneCheck::SceneCheck;

 protected:
  static constexpr double g = 9.81;

  /// Away from the origin, moving, not turned, and of a mass other than 1.
  Ball drawBall();
  /// The same, at `offset` from `other` and some three times as heavy.
  Ball drawBallAt(const Ball& other, const Vec3& offset);

  /// A unit vector at `angle` from `axis`, towards `side`.
  static Vec3 leaning(const Vec3& axis, const Vec3& side, double angle) {
    return std::cos(angle) * axis + std::sin(angle) * side;
  }

  /// Demands that two moves are shared by inverse mass, and leave the centre of mass alone.
  void requireShared(const Ball& a, const Ball& b, const Vec3& moveA, const Vec3& moveB);

  /// Where `limitAngle` leaves the child, as seen from its parent.
  Vec3 limited(Ball parent, Ball child, const Joint& joint);
  Vec3 askBend(const Ball& parent, const Ball& child, const Limb& limb);
  /// Demands a unit quaternion that turns `from` into `to`, and gives it.
  Quat requireTurn(const Vec3& from, const Vec3& to);

  /// With no floor, and neither collisions nor limits.
  static Scene bareScene(double dt);
  static std::size_t place(Scene& scene, const Ball& ball);

  /// Demands that no joint is ever out of its range by more than `tolerance`.
  void requireLinks(const Scene& scene, const std::vector<Moment>& run, double tolerance);
};

std::string describe(const Ball& ball);
double angleBetween(const Vec3& a, const Vec3& b);

}  // namespace tumble::ragdoll

#define CHECK(id) TUMBLE_CHECK(RagdollCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(RagdollCheck, id, true)
