#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// x + R p
Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint) {
  return body.position + body.rotation * bodyPoint;
}

// The other way.
Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint) {
  return body.rotation.conjugate() * (worldPoint - body.position);
}

// v + w x r
Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint) {
  return body.velocity + body.angularVelocity.cross(worldPoint - body.position);
}

}  // namespace tumble::rigid
