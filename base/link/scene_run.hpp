// A scene as it runs in a solution's process: the step clock, the sketch and the snapshots.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/link/scene_outline.hpp"
#include "base/link/service.hpp"
#include "base/link/snapshot.hpp"
#include "base/physics/stub_log.hpp"

namespace tumble {
inline namespace framework {

class SceneRun {
 public:
  explicit SceneRun(double dt) : dt_(dt) {}
  virtual ~SceneRun() = default;

  /// Takes that many steps, or stops at the first that leaves something with a fault, or before one
  /// that is not ready.
  void advance(std::size_t steps, bool sketchLastStep);

  /// The mouse holds one of the cast for the next `seconds`.
  void hold(std::size_t index, const Vec3& target, double seconds);

  Snapshot snapshot() const;

 protected:
  /// Moves the scene from `time()` to `time() + dt()`.
  virtual void step() = 0;
  virtual std::vector<Motion> motions() const = 0;
  virtual const StubLog& stubs() const = 0;
  virtual std::set<std::string> skippedTasks() const { return stubs().tasks(); }
  /// Called before each step. With false, the step waits for a later `advance`.
  virtual bool prepareStep() { return true; }
  /// Called after each step, when `time()` has moved on.
  virtual void afterStep() {}
  /// Called before each step while the mouse holds something.
  virtual void drawTowards(std::size_t /*index*/, const Vec3& /*target*/) {}

  /// How far a held thing should move in one step, so that it closes on the mouse in about 50 ms.
  Vec3 strideTowards(const Vec3& position, const Vec3& target) const {
    return std::min(1.0, dt_ / 0.05) * (target - position);
  }

  bool isSketching() const { return isSketching_; }
  double dt() const { return dt_; }
  std::size_t stepsTaken() const { return steps_; }
  double time() const { return static_cast<double>(steps_) * dt_; }

  /// Whether `moment` has come. The slack lets 0.3 s fall on step 3 of 0.1 s, whatever the
  /// rounding.
  bool isDue(double moment) const { return moment / dt_ <= static_cast<double>(steps_) + 1e-6; }

 private:
  double dt_;
  std::size_t steps_ = 0;
  bool isSketching_ = false;
  bool isWaiting_ = false;
  std::vector<Figure> drawing_;

  std::size_t held_ = 0;
  Vec3 heldTarget_ = Vec3::Zero();
  double heldUntil_ = 0;
};

/// The run that was loaded last. Throws std::logic_error if there is none.
SceneRun& currentRun();

/// Makes `run` the current one, and gives its first snapshot.
Snapshot startRun(std::unique_ptr<SceneRun> run);

/// Offers the requests that every playback makes. `Run` is a SceneRun that is made from a `Scene`.
template <class Run, class Scene>
void offerScenes(Service& service) {
  service.offer("load", [](const Scene& scene) { return startRun(std::make_unique<Run>(scene)); });
  service.offer("advance", [](std::size_t steps, bool sketch) {
    currentRun().advance(steps, sketch);
    return currentRun().snapshot();
  });
  service.offer("hold", [](std::size_t index, const Vec3& target, double seconds) {
    currentRun().hold(index, target, seconds);
    return currentRun().snapshot();
  });
}

/// A service with just those.
template <class Run, class Scene>
Service sceneService() {
  Service service;
  offerScenes<Run, Scene>(service);
  return service;
}

}  // namespace framework
}  // namespace tumble
