// Runs a scene: builds its World, lets bodies in on time and calls the `step` hook.
#pragma once

#include "base/link/scene_run.hpp"
#include "base/rigid-bodies/service/needed_hooks.hpp"
#include "base/rigid-bodies/service/scene_script.hpp"

namespace tumble::rigid {
inline namespace framework {

class Simulation : public SceneRun {
 public:
  explicit Simulation(Scene scene);

  World& world() { return world_; }

  /// Throws std::logic_error if the scene has none.
  SceneScript& script();

  void extend(const Addition& addition);

  /// Adds a blow from outside to those that the scene has.
  void strike(const SceneImpulse& blow) { scene_.impulses.push_back(blow); }

  /// For each of the scene's bodies, the sum of the impulses that contacts, joints and blows gave
  /// it in the last step that was sketched.
  const std::vector<Vec3>& lastImpulses() const { return lastImpulses_; }

  /// The solution's layers of the present contacts, as indices of the scene's bodies.
  Layers sceneLayers();

 private:
  bool prepareStep() override { return !script_ || script_->prepareStep(time(), dt()); }
  void step() override;
  void afterStep() override;
  std::vector<Motion> motions() const override;
  const StubLog& stubs() const override { return stubs_; }
  std::set<std::string> skippedTasks() const override;

  bool isPresent(BodyId sceneId) const { return sceneId == 0 || worldIds_[sceneId] != 0; }
  Motion motionOf(std::size_t index) const;
  void findImpulses(const std::vector<Motion>& before);
  void takeIn(std::size_t first);
  void admitBodies(std::size_t first = 0);
  void admit(std::size_t index);
  void giveImpulses();
  void holdInTubes();

  Scene scene_;  ///< its joints and impulses are those still to come
  World world_;
  std::vector<BodyId> worldIds_;      ///< by scene id; 0 until the body enters
  std::vector<std::size_t> inTubes_;  ///< those of the scene's bodies that entered in a tube
  StubLog stubs_;
  NeededHooks needs_;
  std::vector<Vec3> lastImpulses_;
  std::unique_ptr<SceneScript> script_;
};

}  // namespace framework
}  // namespace tumble::rigid
