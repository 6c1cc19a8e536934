// The state of one rigid body. Units are SI throughout, and y is up.
#pragma once

#include <cstddef>
#include <string>

#include "base/physics/math.hpp"
#include "base/physics/stash.hpp"
#include "base/rigid-bodies/shape.hpp"

namespace tumble::rigid {

/// A body's index in `World::bodies`.
using BodyId = std::size_t;

struct RigidBody {
  // What it is. The scene sets these.
  BodyId id = 0;
  std::string name;
  Shape shape;
  double mass = 1;                  ///< m, in kg
  Mat3 inertia = Mat3::Identity();  ///< I₀ = m · moment(shape), in kg m²; body space
  double restitution = 0;           ///< ε
  double friction = 0.5;            ///< μ
  bool fixed = false;               ///< nothing can push it, as if its mass were infinite

  // How it moves. The framework reads these four, so keep them current in every hook.
  Vec3 position = Vec3::Zero();         ///< x: the centre of mass, in world space
  Quat rotation = Quat::Identity();     ///< q: turns body space into world space
  Vec3 velocity = Vec3::Zero();         ///< v, in m/s; world space
  Vec3 angularVelocity = Vec3::Zero();  ///< ω, in rad/s; world space

  // What pushes it, gravity apart. Add to these; the velocity update uses them up.
  Vec3 force = Vec3::Zero();   ///< f, in N; world space
  Vec3 torque = Vec3::Zero();  ///< τ about the centre of mass, in N m; world space

  /// Your own state, such as L. Emptied whenever the framework itself sets how the body moves.
  Stash stash;

  /// 1/m, or zero for a fixed body.
  double inverseMass() const { return fixed ? 0 : 1 / mass; }

  /// I₀⁻¹ in body space, or zero for a fixed body.
  Mat3 inverseInertia() const;
};

}  // namespace tumble::rigid
