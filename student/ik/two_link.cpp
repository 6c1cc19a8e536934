// Task analytic.solve, handout section 2.1.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Set the two bones' angles, each from −π to π, so that the tip is as near to the target as it can
// be, with the elbow bent as `chain.bend` says. Ignore the limits.
void solveTwoLink(Chain& chain, const Vec2& target) {
  notAttempted("analytic.solve");
}

}  // namespace tumble::ik
