// An exact test for two boxes (3.3): separating axes, then clipping.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

namespace {

// The direction of least overlap so far, from b towards a.
struct EscapeAxis {
  Vec3 normal = Vec3::UnitY();
  double depth = std::numeric_limits<double>::infinity();
};

Vec3 boxAxis(const RigidBody& box, int index) {
  return box.rotation * Vec3::Unit(index);
}

double boxReach(const RigidBody& box, const Vec3& direction) {
  return (box.rotation.conjugate() * direction).cwiseAbs().dot(box.shape.halfSizes());
}

void tryEscapeAxis(EscapeAxis& best, const RigidBody& a, const RigidBody& b, const Vec3& axis) {
  const double offset = (a.position - b.position).dot(axis);
  const double depth = boxReach(a, axis) + boxReach(b, axis) - std::abs(offset);
  if (depth < best.depth) best = {(offset < 0 ? -1.0 : 1.0) * axis, depth};
}

// Appends the ends of the part of each of `box`'s edges that lies inside `other`.
void addClippedEdges(std::vector<Vec3>& points, const RigidBody& box, const RigidBody& other) {
  // The margin keeps edges that lie exactly on a face of the other box.
  const Vec3 limit = other.shape.halfSizes() + Vec3::Constant(1e-7);
  for (const Vec3& corner : box.shape.corners()) {
    const Vec3 start = bodyFromWorld(other, worldFromBody(box, corner));
    for (int along = 0; along < 3; ++along) {
      if (corner[along] > 0) continue;
      const Vec3 edge = other.rotation.conjugate() * (-2 * corner[along] * boxAxis(box, along));
      double enter = 0;
      double leave = 1;
      for (int i = 0; i < 3; ++i) {
        if (std::abs(edge[i]) > 1e-12) {
          const double low = (-limit[i] - start[i]) / edge[i];
          const double high = (limit[i] - start[i]) / edge[i];
          enter = std::max(enter, std::min(low, high));
          leave = std::min(leave, std::max(low, high));
        } else if (std::abs(start[i]) > limit[i]) {
          leave = -1;
        }
      }
      if (enter > leave) continue;
      points.push_back(worldFromBody(other, start + enter * edge));
      points.push_back(worldFromBody(other, start + leave * edge));
    }
  }
}

}  // namespace

std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  EscapeAxis face;
  EscapeAxis edge;
  for (int i = 0; i < 3; ++i) {
    tryEscapeAxis(face, a, b, boxAxis(a, i));
    tryEscapeAxis(face, a, b, boxAxis(b, i));
    for (int j = 0; j < 3; ++j) {
      const Vec3 across = boxAxis(a, i).cross(boxAxis(b, j));
      if (across.norm() > 1e-6) tryEscapeAxis(edge, a, b, across.normalized());
    }
  }
  if (face.depth < 0 || edge.depth < 0) return {};
  // Faces give steadier normals, so a pair of edges must be clearly better.
  const EscapeAxis& escape = edge.depth < 0.8 * face.depth ? edge : face;

  // The contacts are the corners of the overlap, with near neighbours merged.
  std::vector<Vec3> points;
  addClippedEdges(points, a, b);
  addClippedEdges(points, b, a);
  std::vector<Contact> contacts;
  for (const Vec3& point : points) {
    const bool known = std::any_of(contacts.begin(), contacts.end(), [&](const Contact& contact) {
      return (contact.point - point).cross(escape.normal).norm() < 1e-3;
    });
    if (!known) contacts.push_back({point, escape.normal, escape.depth});
  }
  return contacts;
}

}  // namespace tumble::rigid
