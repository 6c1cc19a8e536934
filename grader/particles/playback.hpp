// A scene of particles as pictures.
#pragma once

#include "base/particles/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::particles {

std::unique_ptr<Playback> playbackOf(Scene scene);

}  // namespace tumble::particles
