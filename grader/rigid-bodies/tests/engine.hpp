// Runs a scene in any engine: one of our solutions, or a peer.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {

/// Holds one scene, in which every body is present from the start.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual void advance(std::size_t steps) = 0;
  /// Sets x, q, v and ω of the scene's bodies, as they were after the last advance.
  virtual void read(std::vector<RigidBody>& bodies) = 0;
};

/// A library holds one scene at a time, so only its latest engine may be used.
std::unique_ptr<Engine> solutionEngine(const std::filesystem::path& library, const Scene& scene);
std::unique_ptr<Engine> bulletEngine(const Scene& scene, int substeps);
std::unique_ptr<Engine> odeEngine(const Scene& scene, int substeps);

/// Reads videos/advanced/NAME.toml.
Scene advancedScene(const std::string& name);

/// A scene under way. Its bodies are in the scene's order, planes first, with their true inertia.
class EngineRun {
 public:
  EngineRun(const Scene& given, std::unique_ptr<Engine> engine);

  /// Takes that many steps, or those that are left. Gives false if there are none.
  bool next(std::size_t count = 1);
  void finish() { next(scene.stepAt(scene.staging.duration)); }
  double time() const { return static_cast<double>(steps) * scene.staging.dt; }

  Scene scene;
  std::vector<RigidBody> start;
  std::vector<RigidBody> now;
  std::size_t steps = 0;
  double cpuSeconds = 0;  ///< in the engine's steps alone

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace tumble::rigid
