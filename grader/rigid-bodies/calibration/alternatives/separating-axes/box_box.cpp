// An exact test: the axis of least overlap gives the normal, and clipped edges give the points.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

double extentAlong(const RigidBody& box, const Vec3& axis) {
  return (box.rotation.conjugate() * axis).cwiseAbs().dot(box.shape.halfSizes());
}

std::vector<Vec3> candidateAxes(const RigidBody& a, const RigidBody& b) {
  std::vector<Vec3> axes;
  for (const RigidBody* box : {&a, &b}) {
    for (int i = 0; i < 3; ++i) axes.push_back(box->rotation * Vec3(Vec3::Unit(i)));
  }
  for (std::size_t i = 0; i < 9; ++i) {
    const Vec3 across = axes[i / 3].cross(axes[3 + i % 3]);
    if (across.norm() > 1e-3) axes.push_back(across.normalized());
  }
  return axes;
}

// The ends of those parts of one box's edges that lie in the other.
void addClippedEdges(const RigidBody& edged, const RigidBody& solid, std::vector<Vec3>& points) {
  const auto corners = edged.shape.corners();
  const Vec3 limit = solid.shape.halfSizes() + Vec3::Constant(1e-9);
  for (std::size_t edge = 0; edge < 24; ++edge) {
    const std::size_t bit = std::size_t{1} << (edge / 8);
    if ((edge % 8 & bit) != 0) continue;
    const Vec3 from = bodyFromWorld(solid, worldFromBody(edged, corners[edge % 8]));
    const Vec3 run = bodyFromWorld(solid, worldFromBody(edged, corners[edge % 8 | bit])) - from;
    double enter = 0;
    double leave = 1;
    for (int i = 0; i < 3; ++i) {
      const double low = (-limit[i] - from[i]) / run[i];
      const double high = (limit[i] - from[i]) / run[i];
      enter = std::max(enter, std::min(low, high));
      leave = std::min(leave, std::max(low, high));
    }
    if (enter > leave) continue;
    for (const double t : {enter, leave}) points.push_back(worldFromBody(solid, from + t * run));
  }
}

}  // namespace

std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  const Vec3 offset = a.position - b.position;
  double depth = INFINITY;
  Vec3 normal = Vec3::UnitY();
  for (const Vec3& axis : candidateAxes(a, b)) {
    const double overlap = extentAlong(a, axis) + extentAlong(b, axis) - std::abs(offset.dot(axis));
    if (overlap < 0) return {};
    if (overlap > depth - 1e-9) continue;
    depth = overlap;
    normal = std::copysign(1.0, offset.dot(axis)) * axis;
  }
  std::vector<Vec3> points;
  addClippedEdges(a, b, points);
  addClippedEdges(b, a, points);
  std::vector<Contact> contacts;
  contacts.reserve(points.size());
  for (const Vec3& point : points) contacts.push_back({point, normal, depth});
  return contacts;
}

}  // namespace tumble::rigid
