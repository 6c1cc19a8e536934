// The hooks for obstacles, capsules and hulls. They are apart from hooks.hpp, so that any other
// solution may use these names for things of its own.
#pragma once

#include "base/rigid-bodies/hooks.hpp"
#include "base/rigid-bodies/hull.hpp"
#include "base/rigid-bodies/mesh.hpp"

namespace tumble::rigid {

TUMBLE_TASK("levels.triangle")
Vec3 nearestOnTriangle(const Vec3& point, const Triangle& triangle);
TUMBLE_TASK("levels.mesh")
std::vector<Contact> sphereMesh(const RigidBody& sphere, const Mesh& mesh);
TUMBLE_TASK("levels.edges")
std::vector<Contact> withoutInnerEdges(const RigidBody& sphere, const Mesh& mesh,
                                       const std::vector<Contact>& contacts);

// No task asks for the last two. They are for a project that goes further.

[[noreturn]] inline void lacksShapes() {
  notAttempted("shapes");
}

// The inertia matrix per unit mass of a capsule or a hull. A hull's need not be diagonal.
TUMBLE_TASK("shapes", lacksShapes())
Mat3 anyShapeMoment(const Shape& shape);
// For a pair with a capsule or a hull, and for a box and a mesh. Only b can be a plane or a mesh.
TUMBLE_TASK("shapes", lacksShapes())
std::vector<Contact> anyShapeContacts(const RigidBody& a, const RigidBody& b);

}  // namespace tumble::rigid
