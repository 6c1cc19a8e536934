// One moment of a running scene, as a solution's process reports it.
#pragma once

#include <string>
#include <vector>

#include "base/link/fields.hpp"

namespace tumble {
inline namespace framework {

/// The state x, q, v, ω of one of the cast.
struct Motion {
  std::size_t index = 0;  ///< in `SceneOutline::cast`
  Vec3 position = Vec3::Zero();
  Quat rotation = Quat::Identity();
  Vec3 velocity = Vec3::Zero();
  Vec3 angularVelocity = Vec3::Zero();
  int state = 0;  ///< not negative; what it means is up to the assignment

  /// What is wrong with it, as in "a velocity that is NaN", or null if nothing is.
  const char* fault() const {
    // No scene gets near this, and a run that does is on its way to infinity.
    constexpr double huge = 1e12;
    if (velocity.hasNaN()) return "a velocity that is NaN";
    if (angularVelocity.hasNaN()) return "an angular velocity that is NaN";
    if (position.hasNaN()) return "a position that is NaN";
    if (rotation.coeffs().hasNaN()) return "a rotation that is NaN";
    if (velocity.norm() > huge) return "a velocity that has blown up";
    if (angularVelocity.norm() > huge) return "an angular velocity that has blown up";
    if (position.norm() > huge) return "a position that has blown up";
    if (rotation.norm() > huge || rotation.norm() == 0) return "a rotation that has blown up";
    return nullptr;
  }
};

struct Snapshot {
  std::size_t steps = 0;                  ///< taken so far; a run stops at its first fault
  std::vector<Motion> motions;            ///< of those present, in the order of the cast
  std::vector<std::string> skippedTasks;  ///< stubs that the run has met
  std::vector<Figure> drawing;            ///< by the solution, in the last step
};

}  // namespace framework

TUMBLE_FIELDS(framework::Motion, it.index, it.position, it.rotation, it.velocity,
              it.angularVelocity, it.state);
TUMBLE_FIELDS(framework::Snapshot, it.steps, it.motions, it.skippedTasks, it.drawing);

}  // namespace tumble
