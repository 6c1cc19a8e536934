#include "grader/rigid-bodies/tests/measures.hpp"

#include <algorithm>

#include "grader/rigid-bodies/checks/mechanics.hpp"

namespace tumble::rigid {
namespace {

/// How far a sphere or a box reaches from its centre along a unit direction.
double reachAlong(const RigidBody& body, const Vec3& direction) {
  if (body.shape.kind() == Shape::Kind::Sphere) return body.shape.radius();
  return (body.rotation.conjugate() * direction).cwiseAbs().dot(body.shape.halfSizes());
}

double outerRadius(const RigidBody& body) {
  const bool isSphere = body.shape.kind() == Shape::Kind::Sphere;
  return isSphere ? body.shape.radius() : body.shape.halfSizes().norm();
}

/// Negative if they are apart. Two boxes part most easily along a face's normal or across two
/// edges.
double overlapOf(const RigidBody& a, const RigidBody& b) {
  if (b.shape.kind() == Shape::Kind::Sphere) return b.shape.radius() - distanceFrom(a, b.position);
  if (a.shape.kind() == Shape::Kind::Sphere) return overlapOf(b, a);
  const auto along = [&](const Vec3& axis) {
    return reachAlong(a, axis) + reachAlong(b, axis) - std::abs(axis.dot(a.position - b.position));
  };
  const Mat3 axesA = turnOf(a);
  const Mat3 axesB = turnOf(b);
  double least = INFINITY;
  for (int i = 0; i < 3 && least > 0; ++i) {
    least = std::min({least, along(axesA.col(i)), along(axesB.col(i))});
    for (int j = 0; j < 3; ++j) {
      const Vec3 across = axesA.col(i).cross(axesB.col(j));
      if (across.norm() > 1e-6) least = std::min(least, along(across.normalized()));
    }
  }
  return least;
}

}  // namespace

double totalEnergy(const std::vector<RigidBody>& bodies, const Vec3& gravity) {
  double sum = 0;
  for (const RigidBody& body : bodies) sum += body.fixed ? 0 : energyOf(body, gravity);
  return sum;
}

Vec3 totalMomentum(const std::vector<RigidBody>& bodies) {
  Vec3 sum = Vec3::Zero();
  for (const RigidBody& body : bodies) sum += body.mass * body.velocity;
  return sum;
}

Vec3 totalAngularMomentum(const std::vector<RigidBody>& bodies) {
  Vec3 sum = Vec3::Zero();
  for (const RigidBody& body : bodies) sum += angularMomentumAbout(body, Vec3::Zero());
  return sum;
}

double largestMove(const EngineRun& trial) {
  double largest = 0;
  for (std::size_t i = 0; i < trial.now.size(); ++i) {
    largest = std::max(largest, (trial.now[i].position - trial.start[i].position).norm());
  }
  return largest;
}

double largestSpeed(const EngineRun& trial) {
  double largest = 0;
  for (const RigidBody& body : trial.now) largest = std::max(largest, body.velocity.norm());
  return largest;
}

double widestJoint(const EngineRun& trial) {
  const auto place = [&](BodyId id, const Vec3& anchor) {
    return id == 0 ? anchor : placeOf(trial.now[id - 1], anchor);
  };
  double widest = 0;
  for (const Joint& joint : trial.scene.joints) {
    widest =
        std::max(widest, (place(joint.a, joint.anchorA) - place(joint.b, joint.anchorB)).norm());
  }
  return widest;
}

double deepestOverlap(const std::vector<RigidBody>& bodies) {
  struct Ball {
    Vec3 centre;
    double radius;
    const RigidBody* body;
  };
  std::vector<Ball> balls;
  for (const RigidBody& body : bodies) {
    if (body.shape.kind() == Shape::Kind::Plane) continue;
    balls.push_back({body.position, outerRadius(body), &body});
  }
  const auto left = [](const Ball& ball) { return ball.centre.x() - ball.radius; };
  std::sort(balls.begin(), balls.end(), [&](auto& a, auto& b) { return left(a) < left(b); });

  double deepest = 0;
  for (auto a = balls.begin(); a != balls.end(); ++a) {
    for (auto b = a + 1; b != balls.end() && left(*b) < a->centre.x() + a->radius; ++b) {
      if ((a->centre - b->centre).norm() > a->radius + b->radius) continue;
      if (a->body->fixed && b->body->fixed) continue;
      deepest = std::max(deepest, overlapOf(*a->body, *b->body));
    }
  }
  for (const RigidBody& plane : bodies) {
    if (plane.shape.kind() != Shape::Kind::Plane) continue;
    const Vec3 normal = plane.rotation * upwards;
    for (const Ball& ball : balls) {
      const double height = normal.dot(ball.centre - plane.position);
      if (!ball.body->fixed) deepest = std::max(deepest, reachAlong(*ball.body, normal) - height);
    }
  }
  return deepest;
}

}  // namespace tumble::rigid
