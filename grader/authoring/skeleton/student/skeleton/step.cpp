// Task base.step, handout section 1.2.
#include "base/skeleton/hooks.hpp"

namespace tumble::exercise {

// Move the ball's velocity and position on by `dt` seconds under `force` (N).
void moveOn(Ball& ball, const Vec3& force, double dt) {
  notAttempted("base.step");
}

}  // namespace tumble::exercise
