// Task base.tensor, handout section 1.3.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return the body's inertia matrix in world space (kg m²). `body.inertia` is the one in body space,
// and includes the mass.
Mat3 worldInertia(const RigidBody& body) {
  notAttempted("base.tensor");
}

// Return the inverse of that matrix, or zero for a fixed body. See `body.inverseInertia()`.
Mat3 worldInverseInertia(const RigidBody& body) {
  notAttempted("base.tensor");
}

}  // namespace tumble::rigid
