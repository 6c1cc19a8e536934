// A scene as data, and which of its members travel to a solution's process.
#pragma once

#include <vector>

#include "base/link/fields.hpp"
#include "base/link/scene_outline.hpp"
#include "base/skeleton/ball.hpp"

namespace tumble::exercise {
inline namespace framework {

struct Scene : SceneOutline {
  Vec3 gravity{0, -9.81, 0};
  std::vector<Ball> balls;

  /// The cast is what gets drawn, picked, listed and exported, so each ball joins it too.
  void add(const std::string& name, const Ball& ball, double radius = 0.1,
           const Colour& colour = {0.9F, 0.36F, 0.22F}) {
    balls.push_back(ball);
    addActor(name, ball.position, radius, ball.mass, colour);
  }
};

}  // namespace framework
}  // namespace tumble::exercise

namespace tumble {

// A member that is not listed here arrives with its default value.
TUMBLE_FIELDS(exercise::Ball, it.position, it.velocity, it.mass, it.drag);
TUMBLE_FIELDS(exercise::Scene, it.staging.dt, it.gravity, it.balls);

}  // namespace tumble
