// Task ccd.solve, handout section 4.2.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Sweep over the joints from the last to the first, until the tip is within `descent.tolerance` of
// the target or `descent.maxSweeps` sweeps are done. Return the number of sweeps made, which may be
// 0.
std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent) {
  notAttempted("ccd.solve");
}

}  // namespace tumble::ik
