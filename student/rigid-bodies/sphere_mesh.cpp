// Task levels.mesh, handout section 6.2.
#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

// Return a contact for each triangle that the sphere touches. Its point is the triangle's nearest
// to the centre, its normal points from there to the centre, and its depth is the overlap. Get the
// triangles from `mesh.trianglesNear(Eigen::AlignedBox3d(lowestCorner, highestCorner))`.
std::vector<Contact> sphereMesh(const RigidBody& sphere, const Mesh& mesh) {
  notAttempted("levels.mesh");
}

}  // namespace tumble::rigid
