// What is measured of a whole scene, from its bodies' states alone.
#pragma once

#include "grader/rigid-bodies/tests/engine.hpp"

namespace tumble::rigid {

/// It leaves out fixed bodies.
double totalEnergy(const std::vector<RigidBody>& bodies, const Vec3& gravity);
Vec3 totalMomentum(const std::vector<RigidBody>& bodies);
Vec3 totalAngularMomentum(const std::vector<RigidBody>& bodies);  ///< about the origin

/// The furthest that a body's centre now is from where it started.
double largestMove(const EngineRun& trial);
double largestSpeed(const EngineRun& trial);
double widestJoint(const EngineRun& trial);

/// The least move that would part two bodies, for the pair that needs the most.
double deepestOverlap(const std::vector<RigidBody>& bodies);

}  // namespace tumble::rigid
