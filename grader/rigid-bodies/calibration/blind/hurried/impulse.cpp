#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Kick at p.
void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  body.velocity += impulse * body.inverseMass();
  body.angularVelocity += worldInverseInertia(body) * (worldPoint - body.position).cross(impulse);
}

}  // namespace tumble::rigid
