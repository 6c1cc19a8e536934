// Task spheres.detect, handout section 2.1.
//
// Each test returns `{}` if the two are apart, and otherwise `{Contact{point, normal, depth}}`, in
// world space. The point is anywhere in the overlap. The normal is of unit length and points from
// the second argument towards the first. The depth is in metres.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Two spheres. Their centres may coincide.
std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b) {
  notAttempted("spheres.detect");
}

// A sphere and a plane, which may be tilted and need not pass through the origin.
std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane) {
  notAttempted("spheres.detect");
}

}  // namespace tumble::rigid
