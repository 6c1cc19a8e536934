// A box against a plane (3.1): one contact for each buried corner.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane) {
  std::vector<Contact> contacts;
  for (const Vec3& corner : box.shape.corners()) {
    const Vec3 point = worldFromBody(box, corner);
    const double depth = (plane.point - point).dot(plane.normal);
    if (depth >= 0) contacts.push_back({point, plane.normal, depth});
  }
  return contacts;
}

}  // namespace tumble::rigid
