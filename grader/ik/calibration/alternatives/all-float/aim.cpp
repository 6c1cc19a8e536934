// In single precision.
#include "single.hpp"

namespace tumble::ik {

void aimJoint(Chain& chain, std::size_t index, const Vec2& target, double damping) {
  roundOff(chain);
  turnBone(chain.bones[index], float(damping) * turnToAim(chain, index, target));
}

}  // namespace tumble::ik
