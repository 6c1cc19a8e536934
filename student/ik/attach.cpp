// Task forward.attach, handout section 1.3.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Put the hand's `root` at the arm's tip, and give it the `heading` of the arm's last bone.
void attach(const Chain& arm, Chain& hand) {
  notAttempted("forward.attach");
}

}  // namespace tumble::ik
