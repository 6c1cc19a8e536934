// boxes.plane (handout section 3.1): where a box touches a plane.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// The part of a box that reaches furthest in any direction always includes a corner.
std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane) {
  std::vector<Contact> contacts;
  for (const Vec3& corner : box.shape.corners()) {
    const Vec3 point = worldFromBody(box, corner);
    const double depth = plane.normal.dot(plane.point - point);
    if (depth >= 0) contacts.push_back({point, plane.normal, depth});
  }
  return contacts;
}

}  // namespace tumble::rigid
