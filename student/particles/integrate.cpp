// Task verlet.integrate, handout section 1.1.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Move the particle on by `dt` seconds under `gravity` (m/s²) and its `force` (N), unless it is
// pinned. Leave the position that it had in `previous`, and set `force` to zero.
void integrate(Particle& particle, const Vec3& gravity, double dt) {
  notAttempted("verlet.integrate");
}

}  // namespace tumble::particles
