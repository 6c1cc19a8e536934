// In single precision.
#include "single.hpp"

namespace tumble::ik {

std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent) {
  std::size_t sweeps = 0;
  for (; sweeps < descent.maxSweeps && missOf(chain, target) > float(descent.tolerance); ++sweeps) {
    for (std::size_t i = chain.bones.size(); i-- > 0;) aimJoint(chain, i, target, descent.damping);
  }
  return sweeps;
}

}  // namespace tumble::ik
