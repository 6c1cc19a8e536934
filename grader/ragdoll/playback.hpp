// A scene of ragdolls as pictures.
#pragma once

#include "base/ragdoll/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::ragdoll {

std::unique_ptr<Playback> playbackOf(Scene scene);

}  // namespace tumble::ragdoll
