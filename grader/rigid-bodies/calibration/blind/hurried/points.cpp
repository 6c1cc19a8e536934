#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// x + R p
Vec3 worldFromBody(const RigidBody& body, const Vec3& p) {
  return body.position + body.rotation * p;
}

// The other way.
Vec3 bodyFromWorld(const RigidBody& body, const Vec3& p) {
  return body.rotation.conjugate() * (p - body.position);
}

// v + w x r
Vec3 pointVelocity(const RigidBody& body, const Vec3& p) {
  return body.velocity + body.angularVelocity.cross(p - body.position);
}

}  // namespace tumble::rigid
