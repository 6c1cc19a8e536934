// One moment of a running scene, as a solution's process reports it.
#pragma once

#include <string>
#include <vector>

#include "base/picture/picture.hpp"
#include "base/rigid-bodies/contact.hpp"

namespace tumble::rigid {
inline namespace framework {

/// The state x, q, v, ω of a body.
struct Motion {
  std::size_t index = 0;  ///< in `Scene::bodies`
  Vec3 position = Vec3::Zero();
  Quat rotation = Quat::Identity();
  Vec3 velocity = Vec3::Zero();
  Vec3 angularVelocity = Vec3::Zero();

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
  std::vector<Motion> motions;            ///< of the bodies present, in the scene's order
  std::vector<std::string> skippedTasks;  ///< stubs that the run has met
  std::vector<Figure> drawing;            ///< by the solution, in the last step
};

}  // namespace framework
}  // namespace tumble::rigid
