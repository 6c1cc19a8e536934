// A rigid-body scene as the window, the videos and the trajectories see it.
#pragma once

#include <memory>

#include "base/rigid-bodies/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::rigid {

std::unique_ptr<Playback> playbackOf(Scene scene);

/// The body where it is now. A capsule or a hull gives the box around it.
Figure figureOf(const RigidBody& body, const Colour& colour);

}  // namespace tumble::rigid
