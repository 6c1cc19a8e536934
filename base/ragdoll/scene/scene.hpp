// A scene of ragdolls, as plain data.
#pragma once

#include "base/link/fields.hpp"
#include "base/link/scene_outline.hpp"
#include "base/ragdoll/ball.hpp"

namespace tumble::ragdoll {
inline namespace framework {

/// The bits of a ball's `Motion::state`.
enum Touch { TouchesFloor = 1, TouchesBall = 2 };

struct Settings {
  Vec3 gravity{0, -9.81, 0};
  std::size_t sweeps = 10;
  bool collisions = true;  ///< among balls
  bool joints = true;      ///< whether balls turn, and limits hold
  bool hasFloor = false;
  double floorHeight = 0;
};

/// The cast is the balls, and then the bend of each limb.
struct Scene : SceneOutline {
  Settings settings;
  std::vector<Ball> balls;    ///< each root is followed by its descendants, parents first
  std::vector<Vec3> spins;    ///< of each ball; only a driven one has any
  std::vector<Joint> joints;  ///< in the order of their children
  std::vector<Limb> limbs;
  std::vector<Bomb> bombs;

  bool showsTouches = true;
  Colour floorColour{0.84F, 0.85F, 0.87F};

  std::size_t add(const std::string& name, const Ball& ball, const Colour& colour) {
    const Quat& q = ball.rotation;
    addActor(name, ball.position, ball.radius, ball.driven ? 0 : ball.mass, colour).rotation = {
        q.w(), q.x(), q.y(), q.z()};
    balls.push_back(ball);
    spins.emplace_back(0, 0, 0);
    return balls.size() - 1;
  }

  /// Ties the latest ball to `parent`, at rest as it stands.
  Joint& tieTo(std::size_t parent) {
    const Vec3 offset = balls.back().position - balls[parent].position;
    return joints.emplace_back(Joint{parent, balls.size() - 1, offset.norm(), offset.norm(),
                                     balls[parent].rotation.conjugate() * offset.normalized()});
  }

  /// Call it once all the balls are there.
  void addLimb(const std::string& name, const Limb& limb) {
    const Ball& end = balls[limb.child];
    addActor(name, (balls[limb.parent].position + end.position) / 2, 0.7 * end.radius, 0,
             Colour(cast[limb.parent].colour));
    limbs.push_back(limb);
  }
};

}  // namespace framework
}  // namespace tumble::ragdoll

namespace tumble {

TUMBLE_FIELDS(ragdoll::Ball, it.position, it.velocity, it.rotation, it.mass, it.radius,
              it.restitution, it.friction, it.driven);
TUMBLE_FIELDS(ragdoll::Joint, it.parent, it.child, it.shortest, it.longest, it.rest, it.limit);
TUMBLE_FIELDS(ragdoll::Limb, it.parent, it.child, it.socket, it.pole, it.upper, it.lower);
TUMBLE_FIELDS(ragdoll::Gap, it.width, it.normal);
TUMBLE_FIELDS(ragdoll::Bomb, it.position, it.strength, it.radius, it.time);
TUMBLE_FIELDS(ragdoll::Settings, it.gravity, it.sweeps, it.collisions, it.joints, it.hasFloor,
              it.floorHeight);
TUMBLE_FIELDS(ragdoll::Scene, it.staging.dt, it.settings, it.balls, it.spins, it.joints, it.limbs,
              it.bombs);

}  // namespace tumble
