// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void separate(Ball& a, Ball& b, const Gap& gap) {
  const float depth = std::max(0.0F, -float(gap.width));
  share(a, b, &Ball::position, depth * gap.normal.cast<float>());
}

}  // namespace tumble::ragdoll
