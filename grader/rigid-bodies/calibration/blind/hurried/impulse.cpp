#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Kick at p.
void applyImpulse(RigidBody& body, const Vec3& j, const Vec3& p) {
  body.velocity += j * body.inverseMass();
  body.angularVelocity += worldInverseInertia(body) * (p - body.position).cross(j);
}

}  // namespace tumble::rigid
