// What the checks and the window may ask of a solution besides its hooks.
#pragma once

#include "base/link/service.hpp"
#include "base/rigid-bodies/service/fields.hpp"

namespace tumble::rigid {
inline namespace framework {

/// That of the scene which was loaded last.
World& loadedWorld();

// These two call several hooks on one body, so that what a solution keeps in its stash lasts.

/// Each pair is an impulse and its point.
TUMBLE_REQUEST RigidBody applyImpulses(RigidBody body,
                                       const std::vector<std::pair<Vec3, Vec3>>& blows);
/// `order` has a 'v' for each velocity update and a 'p' for each position update.
TUMBLE_REQUEST RigidBody update(RigidBody body, const std::string& order, const Vec3& gravity,
                                double dt);

/// How many of the mesh's triangles one call of `sphereMesh` asks for.
TUMBLE_REQUEST std::size_t trianglesLookedAt(const RigidBody& sphere, const Mesh& mesh);

/// All of them, by id.
TUMBLE_REQUEST std::vector<RigidBody> bodies(const World& world);
TUMBLE_REQUEST std::vector<Contact> findContacts(World& world);

/// The phases of `World::defaultStep`, in their order.
enum class Phase { Collisions, Velocities, Shocks, JointVelocities, Positions, JointPositions };
/// Gives all the bodies afterwards.
TUMBLE_REQUEST std::vector<RigidBody> runPhase(World& world, Phase phase, double dt);

}  // namespace framework
}  // namespace tumble::rigid
