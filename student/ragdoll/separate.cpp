// Task contacts.separate, handout section 2.2.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// If the two overlap, move them apart along `gap.normal` until they just touch. One of them may be
// driven; the floor comes as a driven ball.
void separate(Ball& a, Ball& b, const Gap& gap) {
  notAttempted("contacts.separate");
}

}  // namespace tumble::ragdoll
