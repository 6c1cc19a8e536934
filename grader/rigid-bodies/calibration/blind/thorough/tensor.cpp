// Inertia in world space (1.3).
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Mat3 worldInertia(const RigidBody& body) {
  const Mat3 frame = body.rotation.toRotationMatrix();
  return frame * body.inertia * frame.transpose();
}

Mat3 worldInverseInertia(const RigidBody& body) {
  const Mat3 frame = body.rotation.toRotationMatrix();
  return frame * body.inverseInertia() * frame.transpose();
}

}  // namespace tumble::rigid
