// What the tests of the advanced solution share.
#pragma once

#include <gtest/gtest.h>

#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/tests/measures.hpp"

namespace tumble::rigid {

inline EngineRun trialOf(const Scene& scene) {
  return {scene, solutionEngine(TUMBLE_ADVANCED, scene)};
}

inline Scene emptyScene(double duration, double gravity) {
  Scene scene;
  scene.staging.duration = duration;
  scene.gravity = -gravity * upwards;
  return scene;
}

inline Scene floorScene(double duration) {
  Scene scene = emptyScene(duration, earthGravity);
  scene.bodies.push_back({planeBody({Vec3::Zero(), upwards})});
  return scene;
}

/// Of 1 kg and μ = 0.5. The reference lasts until the next body is added.
inline RigidBody& addBody(Scene& scene, const Shape& shape, const Vec3& position) {
  RigidBody& body = scene.bodies.emplace_back().body;
  body.shape = shape;
  body.position = position;
  return body;
}

}  // namespace tumble::rigid
