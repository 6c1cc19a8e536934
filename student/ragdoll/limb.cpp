// Task effects.limb, handout section 4.2.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The place of the elbow or knee, in world space. It is `limb.upper` from the socket, as nearly as
// it can be `limb.lower` from the child's centre, and as far towards the pole as that allows. The
// socket and the pole are in the parent's space.
Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb) {
  notAttempted("effects.limb");
}

}  // namespace tumble::ragdoll
