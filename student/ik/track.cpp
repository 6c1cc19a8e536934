// Task limits.track, handout section 3.3.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Change `chain.bend` if the other bend gets nearer to the target by more than 1% of the chain's
// reach. Then turn each of the two joints towards the best pose with that bend, by `maxTurn`
// radians at most.
void track(Chain& chain, const Vec2& target, double maxTurn) {
  notAttempted("limits.track");
}

}  // namespace tumble::ik
