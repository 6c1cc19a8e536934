// A scene of ragdolls as pictures.
#pragma once

#include "base/link/snapshot.hpp"
#include "base/ragdoll/scene/scene.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble::ragdoll {

std::unique_ptr<Playback> playbackOf(Scene scene);

/// The most by which the length of any joint is out of its range.
double worstLinkError(const Scene& scene, const std::vector<Motion>& motions);

}  // namespace tumble::ragdoll
