// forward.wrap (handout section 1.1): one name for each direction.
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Unlike fmod, remainder rounds its quotient to the nearest whole number, so it takes off just the
// right number of turns for either sign.
double wrapAngle(double angle) {
  return std::remainder(angle, 2 * pi);
}

}  // namespace tumble::ik
