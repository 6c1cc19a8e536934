// Task contacts.push, handout section 4.4.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// If the particle's centre is nearer to the surface than its radius, and it is not pinned, move it
// out along the normal. Then let friction take back some or all of its slide in this step. Change
// only `position`.
void pushOut(Particle& particle, const Proximity& surface, double friction) {
  notAttempted("contacts.push");
}

}  // namespace tumble::particles
