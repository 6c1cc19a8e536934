// What the window plots and draws over a rigid-body scene, to show what a solution is doing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/rigid-bodies/scene/scene.hpp"
#include "grader/engine/scenes/scene_client.hpp"

namespace tumble::rigid {

/// A scene's bodies as they are now, with their true inertia; nothing for one yet to enter.
using PresentBodies = std::vector<std::optional<RigidBody>>;

/// Energy, momentum, angular momentum and, if there are joints, the widest gap.
std::vector<Gauge> gaugesOf(const Scene& scene, const PresentBodies& bodies);

/// `client` must be running the scene. Throws SolutionFault, but not for a stub.
std::vector<Figure> overlayOf(const std::string& name, const Scene& scene,
                              const PresentBodies& bodies, SceneClient& client);

}  // namespace tumble::rigid
