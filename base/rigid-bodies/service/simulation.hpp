// Runs a scene: builds its World, lets bodies in on time and calls the `step` hook.
#pragma once

#include <vector>

#include "base/physics/stub_log.hpp"
#include "base/rigid-bodies/scene/scene.hpp"
#include "base/rigid-bodies/service/snapshot.hpp"

namespace tumble::rigid {
inline namespace framework {

class Simulation {
 public:
  explicit Simulation(Scene scene);

  /// Takes that many steps, or stops at the first that leaves a body with a fault.
  void advance(std::size_t steps, bool sketchLastStep);

  Snapshot snapshot() const;
  World& world() { return world_; }

  /// Adds a blow from outside to those that the scene has.
  void strike(const SceneImpulse& blow) { scene_.impulses.push_back(blow); }

  /// For each of the scene's bodies, the sum of the impulses that contacts, joints and blows gave
  /// it in the last step that was sketched.
  const std::vector<Vec3>& lastImpulses() const { return lastImpulses_; }

  /// The solution's layers of the present contacts, as indices of the scene's bodies.
  Layers sceneLayers();

 private:
  bool isDue(double time) const;
  bool isPresent(BodyId sceneId) const { return sceneId == 0 || worldIds_[sceneId] != 0; }
  Motion motionOf(std::size_t index) const;
  bool hasFault() const;

  void takeStep();
  void takeSketchedStep();
  void admitBodies();
  void admit(std::size_t index);
  void giveImpulses();
  void holdInTubes();

  Scene scene_;  ///< its joints and impulses are those still to come
  World world_;
  std::vector<BodyId> worldIds_;      ///< by scene id; 0 until the body enters
  std::vector<std::size_t> inTubes_;  ///< those of the scene's bodies that entered in a tube
  std::size_t steps_ = 0;
  StubLog stubs_;
  std::vector<Figure> drawing_;
  std::vector<Vec3> lastImpulses_;
};

}  // namespace framework
}  // namespace tumble::rigid
