// The parts of a ragdoll: balls, the joints between them, and what is drawn over and thrown at
// them.
#pragma once

#include <cstddef>
#include <numbers>

#include "base/physics/math.hpp"

namespace tumble::ragdoll {

/// A point mass with a radius. It does not spin of its own accord: its rotation follows its joint.
struct Ball {
  Vec3 position = Vec3::Zero();
  Vec3 velocity = Vec3::Zero();
  Quat rotation = Quat::Identity();  ///< from its own space to world space
  double mass = 1;
  double radius = 0.1;
  double restitution = 0;
  double friction = 0;
  bool driven = false;  ///< it keeps its velocity, which may be zero, whatever pulls or hits it

  /// Zero if it is driven, as if its mass were infinite.
  double inverseMass() const { return driven ? 0 : 1 / mass; }
  double crossSection() const { return std::numbers::pi * radius * radius; }
};

/// Ties a child to its parent. A child has one parent, and is never driven.
struct Joint {
  std::size_t parent = 0;  ///< places in `World::balls`
  std::size_t child = 0;
  double shortest = 1;              ///< the distance between their centres may be from this
  double longest = 1;               ///< to this
  Vec3 rest = -Vec3::UnitY();       ///< the child's direction at rest: unit, in the parent's space
  double limit = std::numbers::pi;  ///< how far from it the child may swing, in radians
};

/// An arm or a leg of two bones, from a socket on one ball to the centre of its child. It has no
/// mass, and only follows the balls.
struct Limb {
  std::size_t parent = 0;
  std::size_t child = 0;
  Vec3 socket = Vec3::Zero();  ///< the shoulder or hip, in the parent's space
  Vec3 pole = Vec3::UnitZ();   ///< the way that the bend points: unit, in the parent's space
  double upper = 1;            ///< the length of the bone from the socket to the bend
  double lower = 1;            ///< and of the one from the bend to the child
};

/// The room between two surfaces.
struct Gap {
  double width = 0;             ///< negative if they overlap
  Vec3 normal = Vec3::UnitY();  ///< unit, from the second towards the first
};

struct Bomb {
  Vec3 position = Vec3::Zero();
  double strength = 0;  ///< at its centre, in N s for each m² of a ball's cross-section
  double radius = 1;    ///< how far it reaches
  double time = 0;      ///< when it goes off
};

}  // namespace tumble::ragdoll
