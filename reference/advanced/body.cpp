// One body: its inertia, its points, and what pushes it.
#include <Eigen/Eigenvalues>
#include <numbers>

#include "spin.hpp"
#include "touch.hpp"

namespace tumble::rigid {

// With s the mean square of each coordinate over the solid, the moment about x is s_y + s_z.
Mat3 moment(const Shape& shape) {
  const Vec3 s = shape.halfSizes().cwiseAbs2() / (shape.kind() == Shape::Kind::Sphere ? 5 : 3);
  return Vec3(s.y() + s.z(), s.z() + s.x(), s.x() + s.y()).asDiagonal();
}

Mat3 anyShapeMoment(const Shape& shape) {
  if (isBoxInDisguise(shape)) return moment(Shape::box(shape.halfSizes()));
  if (shape.kind() == Shape::Kind::Capsule) {
    // A cylinder, and two half balls whose centres of mass lie 3r/8 beyond its ends.
    const double r = shape.radius(), h = shape.halfLength();
    const double cylinder = 2 * std::numbers::pi * r * r * h / shape.volume(), ends = 1 - cylinder;
    const double across =
        cylinder * (r * r / 4 + h * h / 3) + ends * (0.4 * r * r + 0.75 * r * h + h * h);
    return Vec3(across, (cylinder / 2 + 0.4 * ends) * r * r, across).asDiagonal();
  }
  // A hull is tetrahedra from its centre. Over one, the mean of p pᵀ is (Σ v vᵀ + s sᵀ)/20, where
  // v are its corners and s is their sum.
  Mat3 spread = Mat3::Zero();
  const TriangleMesh surface = shape.hull().triangulated();
  for (const auto& [i, j, k] : surface.triangles) {
    const Vec3 &a = surface.vertices[i], &b = surface.vertices[j], &c = surface.vertices[k],
               s = a + b + c;
    const double share = a.dot(b.cross(c)) / 6 / shape.volume();
    spread += share / 20 *
              (a * a.transpose() + b * b.transpose() + c * c.transpose() + s * s.transpose());
  }
  return spread.trace() * Mat3::Identity() - spread;
}

PrincipalAxes principalAxesOf(const Mat3& inertia) {
  if (inertia(0, 1) == 0 && inertia(0, 2) == 0 && inertia(1, 2) == 0)
    return {inertia.diagonal(), Quat::Identity()};
  const Eigen::SelfAdjointEigenSolver<Mat3> solver(inertia);
  const Mat3& axes = solver.eigenvectors();
  return {solver.eigenvalues(), Quat(Mat3(axes.determinant() * axes))};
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
