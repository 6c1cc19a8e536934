#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Every corner under the plane.
std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane) {
  std::vector<Contact> out;
  for (const Vec3& corner : box.shape.corners()) {
    Vec3 p = worldFromBody(box, corner);
    double h = (p - plane.point).dot(plane.normal);
    if (h < 0) out.push_back(Contact{p, plane.normal, -h});
  }
  return out;
}

}  // namespace tumble::rigid
