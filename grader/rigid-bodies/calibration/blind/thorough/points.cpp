// Points of a body (1.2).
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint) {
  return body.position + body.rotation * bodyPoint;
}

Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint) {
  return body.rotation.conjugate() * (worldPoint - body.position);
}

Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint) {
  return body.velocity + body.angularVelocity.cross(worldPoint - body.position);
}

}  // namespace tumble::rigid
