// In single precision.
#include "single.hpp"

namespace tumble::ik {

double wrapAngle(double angle) {
  const float half = float(pi);
  float rest = std::fmod(float(angle) + half, 2 * half);
  if (rest < 0) rest += 2 * half;
  return rest - half;
}

}  // namespace tumble::ik
