// Task boxes.sphere, handout section 3.2.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return a contact, in world space, if the two overlap. The normal points from the sphere towards
// the box, and the point is in the overlap, not at the sphere's centre. That centre may be inside
// the box. `box.shape.collisionTest` takes and gives body space.
std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere) {
  notAttempted("boxes.sphere");
}

}  // namespace tumble::rigid
