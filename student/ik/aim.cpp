// Task ccd.joint, handout section 4.1.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Find the least turn of bone `index` that points the chain's tip at the target, as seen from that
// bone's start. Turn the bone by `damping` times that, as far as its limits allow.
void aimJoint(Chain& chain, std::size_t index, const Vec2& target, double damping) {
  notAttempted("ccd.joint");
}

}  // namespace tumble::ik
