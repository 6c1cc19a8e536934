// A spherical joint: a point of one body that must stay at a point of another.
#pragma once

#include "base/physics/math.hpp"
#include "base/rigid-bodies/rigid_body.hpp"

namespace tumble::rigid {

struct Joint {
  BodyId a = 0;  ///< either may be 0, the fixed body that stands for the world
  BodyId b = 0;
  Vec3 anchorA = Vec3::Zero();  ///< in a's body space
  Vec3 anchorB = Vec3::Zero();  ///< in b's body space
};

/// Turns the twelve velocities (v_a, ω_a, v_b, ω_b), all in world space, into the rate of change
/// of a joint's error. `jacobian.block<3, 3>(0, 3)` is the part for ω_a.
using JointJacobian = Eigen::Matrix<double, 3, 12>;

}  // namespace tumble::rigid
