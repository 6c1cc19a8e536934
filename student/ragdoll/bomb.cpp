// Task effects.bomb, handout section 4.1.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// Give the ball the bomb's impulse, directed away from the bomb, or straight up if their centres
// coincide.
void blast(Ball& ball, const Bomb& bomb) {
  notAttempted("effects.bomb");
}

}  // namespace tumble::ragdoll
