// Substeps of at most half a millisecond, in every scene.
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void step(World& world, double dt) {
  const int substeps = static_cast<int>(std::ceil(dt / 5e-4));
  for (int i = 0; i < substeps; ++i) world.defaultStep(dt / substeps);
}

}  // namespace tumble::rigid
