// Tasks spheres.bounce, spheres.friction and boxes.response, handout sections 2.2, 2.3 and 3.4.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// If the two bodies are closing at the contact, apply an impulse (N s, world space) to a at
// `contact.point`, and the opposite one to b. Either body may be fixed. The normal points from b
// towards a.
//
// spheres.bounce: along the normal they part with the lesser of their two restitutions.
// spheres.friction: across it, Coulomb friction acts with the greater of their two coefficients.
// boxes.response: for boxes, an impulse along the normal also turns the body.
void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  notAttempted("spheres.bounce");
}

}  // namespace tumble::rigid
