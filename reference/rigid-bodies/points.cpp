// base.points (handout section 1.2): the points of a moving body.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// p = x + R p₀: turn about the centre of mass, then move with it.
Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint) {
  return body.position + body.rotation * bodyPoint;
}

// p₀ = Rᵀ (p − x): undo the two, in the opposite order. A unit quaternion's inverse is its
// conjugate.
Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint) {
  return body.rotation.conjugate() * (worldPoint - body.position);
}

// ṗ = v + ω × r, where the arm r runs from the centre of mass to the point.
Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint) {
  const Vec3 arm = worldPoint - body.position;
  return body.velocity + body.angularVelocity.cross(arm);
}

}  // namespace tumble::rigid
