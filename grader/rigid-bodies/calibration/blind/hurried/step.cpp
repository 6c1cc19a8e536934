#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// The joint springs need 0.2 ms steps.
void step(World& world, double dt) {
  int n = world.joints.empty() ? 1 : static_cast<int>(std::ceil(dt / 0.0002));
  for (int i = 0; i < n; i++) world.defaultStep(dt / n);
}

}  // namespace tumble::rigid
