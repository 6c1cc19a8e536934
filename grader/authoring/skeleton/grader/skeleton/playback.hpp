// A scene as the window, the videos, the trajectory and the exports see it.
#pragma once

#include "base/skeleton/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::exercise {

std::unique_ptr<Playback> playbackOf(Scene scene);

}  // namespace tumble::exercise
