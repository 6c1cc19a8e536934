// Task forward.wrap, handout section 1.1.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// The same direction as `angle`, from −π to π.
double wrapAngle(double angle) {
  notAttempted("forward.wrap");
}

}  // namespace tumble::ik
