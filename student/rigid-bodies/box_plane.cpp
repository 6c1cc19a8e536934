// Task boxes.plane, handout section 3.1.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return a contact, in world space, for each corner of the box that is behind the plane. The normal
// points from the plane towards the box. `box.shape.corners()` are in body space.
std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane) {
  notAttempted("boxes.plane");
}

}  // namespace tumble::rigid
