// Through the unit circle.
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

double wrapAngle(double angle) {
  return std::atan2(std::sin(angle), std::cos(angle));
}

}  // namespace tumble::ik
