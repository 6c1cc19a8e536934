// Task base.points, handout section 1.2.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return where a point given in body space is in world space (m).
Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint) {
  notAttempted("base.points");
}

// Return where a point given in world space is in body space (m).
Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint) {
  notAttempted("base.points");
}

// Return the velocity (m/s, world space) of the part of the body that is now at `worldPoint`.
Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint) {
  notAttempted("base.points");
}

}  // namespace tumble::rigid
