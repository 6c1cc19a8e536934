// The named things of a scene, as the window picks them and as an export bakes them.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "base/picture/picture.hpp"

namespace tumble {

/// A body, a particle or a bone at one moment. Vectors are in world space.
struct Actor {
  std::size_t id = 0;  ///< the same throughout a run, whoever else has entered
  std::string name;
  Figure::Kind shape = Figure::Kind::Sphere;  ///< a sphere or a box
  std::array<double, 3> halfSizes{};
  Colour colour{0.8F, 0.8F, 0.8F};
  double mass = 0;  ///< zero if nothing can push it

  std::array<double, 3> position{};
  std::array<double, 4> rotation{1, 0, 0, 0};  ///< w, x, y, z
  std::array<double, 3> velocity{};
  std::array<double, 3> angularVelocity{};

  /// If it is neither a sphere nor a box: its surface, in its own space. `shape` is then its
  /// bounds.
  std::shared_ptr<const Surface> model{};
};

/// The mouse holds a point of an actor, and draws it towards a target.
struct Pull {
  std::size_t actor = 0;
  std::array<double, 3> grip{};    ///< in the actor's own space
  std::array<double, 3> target{};  ///< in world space
  double seconds = 0;              ///< the simulated time until the next pull
};

}  // namespace tumble
