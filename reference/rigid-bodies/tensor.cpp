// base.tensor (handout section 1.3): the inertia of a turned body.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// I = R I₀ Rᵀ. Read from the right: take a world vector into body space, apply the constant I₀,
// and bring the result back.
Mat3 worldInertia(const RigidBody& body) {
  const Mat3 rotation = body.rotation.toRotationMatrix();
  return rotation * body.inertia * rotation.transpose();
}

// I⁻¹ = R I₀⁻¹ Rᵀ. This is zero for a fixed body, so no torque or impulse can turn it.
Mat3 worldInverseInertia(const RigidBody& body) {
  const Mat3 rotation = body.rotation.toRotationMatrix();
  return rotation * body.inverseInertia() * rotation.transpose();
}

}  // namespace tumble::rigid
