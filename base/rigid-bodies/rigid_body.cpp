#include "base/rigid-bodies/rigid_body.hpp"

namespace tumble::rigid {

Mat3 RigidBody::inverseInertia() const {
  if (fixed) return Mat3::Zero();
  return inertia.inverse();
}

}  // namespace tumble::rigid
