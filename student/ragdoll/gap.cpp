// Task contacts.gap, handout section 2.1.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The gap between the ball and the level floor at y = `floorHeight`. The normal points up.
Gap gapToFloor(const Ball& ball, double floorHeight) {
  notAttempted("contacts.gap");
}

// The gap between the two surfaces. The normal points from b towards a.
Gap gapBetween(const Ball& a, const Ball& b) {
  notAttempted("contacts.gap");
}

}  // namespace tumble::ragdoll
