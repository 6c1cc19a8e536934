#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// R I R^T
Mat3 worldInertia(const RigidBody& body) {
  Mat3 R = body.rotation.toRotationMatrix();
  return R * body.inertia * R.transpose();
}

// Already zero if fixed.
Mat3 worldInverseInertia(const RigidBody& body) {
  Mat3 R = body.rotation.toRotationMatrix();
  return R * body.inverseInertia() * R.transpose();
}

}  // namespace tumble::rigid
