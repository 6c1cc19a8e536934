// A contact is a bump if a triangle that holds its point comes nearer to the centre somewhere else.
#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

std::vector<Contact> withoutInnerEdges(const RigidBody& sphere, const Mesh& mesh,
                                       const std::vector<Contact>& contacts) {
  const Vec3 hair = Vec3::Constant(1e-3);
  std::vector<Contact> kept;
  for (const Contact& contact : contacts) {
    bool isBump = false;
    for (const Triangle& triangle :
         mesh.trianglesNear({contact.point - hair, contact.point + hair})) {
      const bool holdsIt =
          (nearestOnTriangle(contact.point, triangle) - contact.point).norm() < 5e-4;
      const Vec3 nearest = nearestOnTriangle(sphere.position, triangle);
      isBump |= holdsIt && (nearest - contact.point).norm() > 1e-3;
    }
    if (!isBump) kept.push_back(contact);
  }
  return kept;
}

}  // namespace tumble::rigid
