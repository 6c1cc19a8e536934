// Particles, the links between them, and the air around them.
#pragma once

#include <array>
#include <cstddef>

#include "base/physics/math.hpp"

namespace tumble::particles {

/// A point mass. It has no velocity of its own: that lies in its last two positions.
struct Particle {
  Vec3 position = Vec3::Zero();
  Vec3 previous = Vec3::Zero();  ///< the position one step ago
  Vec3 force = Vec3::Zero();     ///< N, gathered for the next step; gravity is not in it
  double mass = 1;
  double radius = 0.05;  ///< how far its centre stays from obstacles
  bool pinned = false;

  /// Zero if it is pinned, as if its mass were infinite.
  double inverseMass() const { return pinned ? 0 : 1 / mass; }

  /// The mean over the last step.
  Vec3 velocity(double dt) const { return (position - previous) / dt; }
};

struct Link {
  enum class Kind { Stick, Rope, Bumper, Spring, Damper };

  Kind kind = Kind::Stick;
  std::size_t a = 0;  ///< its ends, as places in `World::particles`
  std::size_t b = 0;
  double length = 1;
  double firmness = 1;   ///< of a stick, rope or bumper: the share of its error one call removes
  double stiffness = 0;  ///< of a spring, in N/m
  double damping = 0;    ///< of a damper, in N s/m
};

/// Three places in a list of particles or of vertices.
using Triangle = std::array<std::size_t, 3>;

struct Air {
  Vec3 wind = Vec3::Zero();  ///< m/s
  double pressure = 0.7;  ///< κ, in kg/m³: the pressure of air that meets cloth head on at 1 m/s
};

}  // namespace tumble::particles
