// What every rigid-body check starts from: a link to the solution, and lopsided bodies. Mistakes
// hide behind unit masses, cubes, the origin and the identity rotation, so none of those is drawn.
#pragma once

#include <functional>

#include "grader/marking/check.hpp"
#include "grader/rigid-bodies/checks/mechanics.hpp"

namespace tumble::rigid {

using Bodies = std::vector<RigidBody>;
using Contacts = std::vector<Contact>;

/// How many inputs a check draws for a hook that it calls directly.
constexpr int draws = 6;

class RigidCheck : public Check {
 public:
  static constexpr const char* assignment = "rigid-bodies";

  explicit RigidCheck(Trial& trial) : Check(trial), solution(trial.connection) {}

 protected:
  /// Three half sizes, each well apart from the others, in any order.
  Vec3 drawHalfSizes();
  double drawMass();

  /// Away from the origin and turned, but at rest.
  RigidBody drawBox();
  RigidBody drawSphere();
  /// The same body with a velocity and a spin.
  RigidBody moving(RigidBody body);

  /// Bodies go in with their true inertia, so that a wrong moment costs nothing here.
  static Scene sceneOf(const Bodies& bodies, double dt, Extensions uses, const Vec3& gravity);
  static RigidBody floorBody();
  static std::string listOf(const Scene& scene);

  /// The scene's bodies as the snapshot has them. A stub that was met on the way is a fault.
  static Bodies bodiesAfter(const Scene& scene, const Snapshot& snapshot);

  /// Runs the scene for `duration`, shows it to `watch` about every `interval`, and gives its end.
  Bodies simulate(const Scene& scene, double duration, double interval = INFINITY,
                  const std::function<void(double time, const Bodies&)>& watch = {});

  /// The right motion of some of the next scene's bodies, for the window to show as a ghost.
  void expecting(const std::function<Bodies(double time)>& motion);

  Client solution;

 private:
  std::function<Bodies(double time)> expected_;
};

constexpr Extensions baseOnly{false, false, false, false};
constexpr Extensions withSpheres{true, false, false, false};
constexpr Extensions withBoxes{true, true, false, false};
constexpr Extensions withJoints{false, false, true, false};
constexpr Extensions withStacking{true, false, false, true};

inline const Vec3 weightless = Vec3::Zero();
inline const Vec3 onEarth(0, -earthGravity, 0);

}  // namespace tumble::rigid

#define CHECK(id) TUMBLE_CHECK(RigidCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(RigidCheck, id, true)
