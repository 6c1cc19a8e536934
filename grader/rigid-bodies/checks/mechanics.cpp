#include "grader/rigid-bodies/checks/mechanics.hpp"

#include <fmt/format.h>

#include "grader/engine/checks/comparison.hpp"

namespace tumble::rigid {

RigidBody solidBody(const Shape& shape, double mass, const std::string& name) {
  RigidBody body;
  body.name = name;
  body.shape = shape;
  body.mass = mass;
  body.inertia = mass * trueMoment(shape);
  body.friction = 0;
  return body;
}

RigidBody ballAt(const Vec3& position, double radius, double mass, const std::string& name) {
  RigidBody ball = solidBody(Shape::sphere(radius), mass, name);
  ball.position = position;
  return ball;
}

namespace {

/// The mean of p pᵀ. Over a tetrahedron with one corner at the origin it is (Σ v vᵀ + s sᵀ)/20,
/// where s is the sum of the corners v.
Mat3 spreadOfHull(const Hull& hull) {
  Mat3 sum = Mat3::Zero();
  for (const auto& [a, b, c] : hull.triangulated().triangles) {
    const Mat3 corners =
        (Mat3() << hull.vertices[a], hull.vertices[b], hull.vertices[c]).finished();
    sum += corners.determinant() / 120 * corners * (Mat3::Identity() + Mat3::Ones()) *
           corners.transpose();
  }
  return sum / hull.volume;
}

/// Likewise. The straight part is h/(h + 2r/3) of the whole.
Mat3 spreadOfCapsule(double r, double h) {
  const double straight = h / (h + 2 * r / 3), round = 1 - straight;
  const double across = r * r * (straight / 4 + round / 5);
  return Vec3(across, straight * h * h / 3 + round * (h * h + 3 * h * r / 4 + r * r / 5), across)
      .asDiagonal();
}

}  // namespace

Mat3 trueMoment(const Shape& shape) {
  if (shape.kind() == Shape::Kind::Hull || shape.kind() == Shape::Kind::Capsule) {
    const Mat3 spread = shape.kind() == Shape::Kind::Hull
                            ? spreadOfHull(shape.hull())
                            : spreadOfCapsule(shape.radius(), shape.halfLength());
    return spread.trace() * Mat3::Identity() - spread;
  }
  // The mean of x² is a fifth of r² in a ball, and a third of h² in a slab.
  const Vec3 spread = shape.halfSizes().cwiseAbs2() / (shape.kind() == Shape::Kind::Sphere ? 5 : 3);
  return (Vec3::Constant(spread.sum()) - spread).asDiagonal();
}

Mat3 turnOf(const RigidBody& body) {
  return body.rotation.normalized().toRotationMatrix();
}

Mat3 tensorOf(const RigidBody& body) {
  const Mat3 axes = turnOf(body);
  if (body.shape.kind() == Shape::Kind::Hull) return axes * body.inertia * axes.transpose();
  Mat3 tensor = Mat3::Zero();
  for (int i = 0; i < 3; ++i) tensor += body.inertia(i, i) * axes.col(i) * axes.col(i).transpose();
  return tensor;
}

Vec3 placeOf(const RigidBody& body, const Vec3& bodyPoint) {
  return turnOf(body) * bodyPoint + body.position;
}

Vec3 velocityAt(const RigidBody& body, const Vec3& worldPoint) {
  return body.velocity + crossMatrix(body.position - worldPoint) * body.angularVelocity;
}

Vec3 angularMomentumAbout(const RigidBody& body, const Vec3& worldPoint) {
  return tensorOf(body) * body.angularVelocity +
         body.mass * (body.position - worldPoint).cross(body.velocity);
}

double energyOf(const RigidBody& body, const Vec3& gravity) {
  return body.mass * (body.velocity.squaredNorm() / 2 - gravity.dot(body.position)) +
         body.angularVelocity.dot(tensorOf(body) * body.angularVelocity) / 2;
}

double distanceFrom(const RigidBody& body, const Vec3& worldPoint) {
  if (!worldPoint.allFinite()) return INFINITY;
  return body.shape.collisionTest(turnOf(body).transpose() * (worldPoint - body.position)).distance;
}

Vec3 acrossNormal(const Vec3& vector, const Vec3& normal) {
  return normal.cross(vector).cross(normal);
}

Quat turnBy(const Vec3& angles) {
  return Quat(Eigen::AngleAxisd(angles.norm(), angles.normalized()));
}

Vec3 anglesBetween(const Quat& from, const Quat& to) {
  if (!(to.norm() > 0) || !to.coeffs().allFinite()) return Vec3::Constant(NAN);
  const Eigen::AngleAxisd turn(to.normalized() * from.normalized().conjugate());
  return turn.angle() * turn.axis();
}

Quat turnBetween(const Vec3& from, const Vec3& to) {
  const Vec3 axis = from.cross(to);
  return turnBy(std::atan2(axis.norm(), from.dot(to)) * axis.normalized());
}

RigidBody movedBy(RigidBody body, const Quat& turn, const Vec3& shift) {
  body.position = turn * body.position + shift;
  body.rotation = turn * body.rotation;
  body.velocity = turn * body.velocity;
  body.angularVelocity = turn * body.angularVelocity;
  return body;
}

RigidBody movedTo(RigidBody body, const Motion& motion) {
  body.position = motion.position;
  body.rotation = motion.rotation;
  body.velocity = motion.velocity;
  body.angularVelocity = motion.angularVelocity;
  return body;
}

RigidBody turnedTo(RigidBody body, const Quat& rotation) {
  body.rotation = rotation;
  return body;
}

Pair numbered(Pair pair) {
  pair.a.id = 1;
  pair.b.id = 2;
  return pair;
}

std::string describe(const RigidBody& body) {
  std::string text;
  if (body.shape.kind() == Shape::Kind::Plane) {
    text = fmt::format("plane through {} with normal {}", show(body.position),
                       show(body.rotation * upwards));
  } else if (body.shape.kind() == Shape::Kind::Mesh) {
    text = fmt::format("mesh of {} triangles", body.shape.mesh().tile().triangles.size());
  } else {
    text = body.shape.kind() == Shape::Kind::Box
               ? "box with half sizes " + show(body.shape.halfSizes())
               : "sphere of radius " + show(body.shape.radius());
    text += fmt::format(", {}m = {}, x = {}", body.fixed ? "fixed, " : "", show(body.mass),
                        show(body.position));
    if (!body.rotation.vec().isZero(0)) text += ", q = " + show(body.rotation);
  }
  const auto mention = [&](const char* symbol, const Value& value) {
    if (value.size() > 0) text += fmt::format(", {} = {}", symbol, show(value));
  };
  mention("v", body.velocity);
  mention("ω", body.angularVelocity);
  mention("f", body.force);
  mention("τ", body.torque);
  mention("ε", body.restitution);
  mention("μ", body.friction);
  return text;
}

std::string describe(const Pair& pair) {
  return fmt::format("a: {}\nb: {}", describe(pair.a), describe(pair.b));
}

}  // namespace tumble::rigid
