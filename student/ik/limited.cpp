// Task limits.solve, handout section 3.2.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Like `solveTwoLink`, but with both angles within their limits. Change nothing but the angles.
void solveLimited(Chain& chain, const Vec2& target) {
  notAttempted("limits.solve");
}

}  // namespace tumble::ik
