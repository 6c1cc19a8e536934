// A scene of chains as pictures.
#pragma once

#include "base/ik/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::ik {

std::unique_ptr<Playback> playbackOf(Scene scene);

/// A point on a bone's axis: 0 is its start and 1 its tip.
Vec2 alongBone(const Vec3& centre, const Quat& rotation, double length, double share);

/// The angle of a bone from the x axis.
double headingOf(const Quat& rotation);

}  // namespace tumble::ik
