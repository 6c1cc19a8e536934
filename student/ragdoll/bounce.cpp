// Task contacts.bounce, handout section 2.3.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// If the two are closing along `normal`, which points from b towards a, change their velocities by
// equal and opposite impulses. They part with the lesser of their restitutions, and friction acts
// with the greater of their coefficients. One of them may be driven.
void bounce(Ball& a, Ball& b, const Vec3& normal) {
  notAttempted("contacts.bounce");
}

}  // namespace tumble::ragdoll
