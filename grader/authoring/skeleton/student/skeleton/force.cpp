// Task base.force, handout section 1.1.
#include "base/skeleton/hooks.hpp"

namespace tumble::exercise {

// Return the force on the ball: its weight in `gravity` (m/s²), and the air's drag.
Vec3 forceOn(const Ball& ball, const Vec3& gravity) {
  notAttempted("base.force");
}

}  // namespace tumble::exercise
