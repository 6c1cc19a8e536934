// One body: its inertia, its points, and what pushes it. Its body axes are its principal axes.
#include "spin.hpp"

namespace tumble::rigid {

// With s the mean square of each coordinate over the solid, the moment about x is s_y + s_z.
Mat3 moment(const Shape& shape) {
  const Vec3 s = shape.halfSizes().cwiseAbs2() / (shape.kind() == Shape::Kind::Sphere ? 5 : 3);
  return Vec3(s.y() + s.z(), s.z() + s.x(), s.x() + s.y()).asDiagonal();
}

Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint) {
  return body.rotation * bodyPoint + body.position;
}

Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint) {
  return body.rotation.conjugate() * (worldPoint - body.position);
}

Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint) {
  return body.velocity + body.angularVelocity.cross(worldPoint - body.position);
}

Mat3 worldInertia(const RigidBody& body) {
  const Mat3 axes = body.rotation.toRotationMatrix();
  return axes * body.inertia * axes.transpose();
}

Mat3 worldInverseInertia(const RigidBody& body) {
  const Mat3 axes = body.rotation.toRotationMatrix();
  return axes * body.inverseInertia() * axes.transpose();
}

void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  body.velocity += impulse * body.inverseMass();
  body.angularVelocity += worldInverseInertia(body) * (worldPoint - body.position).cross(impulse);
}

// There is no gyroscopic term here: ω changes as the body turns, in spin.hpp.
void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  body.velocity += dt * (gravity + body.force / body.mass);
  if (!body.torque.isZero(0)) body.angularVelocity += worldInverseInertia(body) * body.torque * dt;
  body.force = body.torque = Vec3::Zero();
}

void positionUpdate(RigidBody& body, double dt) {
  body.position += dt * body.velocity;
  turnTo(body, rotationAfter(body, dt));
}

}  // namespace tumble::rigid
