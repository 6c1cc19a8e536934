// One rigid body, in float.
#include "floats.hpp"

namespace tumble::rigid {

Mat3 moment(const Shape& shape) {
  const Vec3f square = narrow(shape.halfSizes()).cwiseAbs2();
  const float divisor = shape.kind() == Shape::Kind::Sphere ? 5 : 3;
  Mat3 matrix = Mat3::Zero();
  for (int i = 0; i < 3; ++i) matrix(i, i) = (square[(i + 1) % 3] + square[(i + 2) % 3]) / divisor;
  return matrix;
}

Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint) {
  return widen(narrow(body.position) + narrow(body.rotation) * narrow(bodyPoint));
}

Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint) {
  return widen(narrow(body.rotation).conjugate() * armTo(body, worldPoint));
}

Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint) {
  return widen(narrow(body.velocity) + narrow(body.angularVelocity).cross(armTo(body, worldPoint)));
}

Mat3 worldInertia(const RigidBody& body) {
  const Mat3f turn = narrow(body.rotation).toRotationMatrix();
  return widenMatrix(turn * narrow(body.inertia) * turn.transpose());
}

Mat3 worldInverseInertia(const RigidBody& body) {
  if (body.fixed) return Mat3::Zero();
  return widenMatrix(narrow(worldInertia(body)).inverse());
}

void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint) {
  const Vec3f twist = armTo(body, worldPoint).cross(narrow(impulse));
  body.velocity = widen(narrow(body.velocity) + narrow(body.inverseMass()) * narrow(impulse));
  body.angularVelocity =
      widen(narrow(body.angularVelocity) + narrow(worldInverseInertia(body)) * twist);
}

void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt) {
  const Vec3f acceleration = narrow(gravity) + narrow(body.force) / narrow(body.mass);
  body.velocity = widen(narrow(body.velocity) + narrow(dt) * acceleration);
  const Vec3f spin = narrow(body.angularVelocity);
  const Vec3f momentum = narrow(worldInertia(body)) * spin;
  const Vec3f torque = narrow(body.torque) - spin.cross(momentum);
  body.angularVelocity =
      widen(narrow(worldInverseInertia(body)) * (momentum + narrow(dt) * torque));
  body.force = body.torque = Vec3::Zero();
}

void positionUpdate(RigidBody& body, double dt) {
  body.position = widen(narrow(body.position) + narrow(dt) * narrow(body.velocity));
  const Vec3f half = narrow(dt) / 2 * narrow(body.angularVelocity);
  const Quatf turned = Quatf(1, half.x(), half.y(), half.z()) * narrow(body.rotation);
  body.rotation = turned.normalized().cast<double>();
}

void step(World& world, double dt) {
  world.defaultStep(narrow(dt));
}

}  // namespace tumble::rigid
