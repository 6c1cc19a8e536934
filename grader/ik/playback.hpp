// A scene of chains as pictures.
#pragma once

#include "base/ik/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::ik {

std::unique_ptr<Playback> playbackOf(Scene scene);

/// The angle of a bone from the x axis.
inline double headingOf(const Quat& rotation) {
  return 2 * std::atan2(rotation.z(), rotation.w());
}

/// A point on a bone's axis: 0 is its start and 1 its tip.
inline Vec2 alongBone(const Vec3& centre, const Quat& rotation, double length, double share) {
  return centre.head<2>() + (share - 0.5) * length * unitAt(headingOf(rotation));
}

}  // namespace tumble::ik
