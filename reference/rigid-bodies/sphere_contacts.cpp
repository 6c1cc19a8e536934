// spheres.detect (handout section 2.1): where spheres touch.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Two spheres overlap when their centres are closer than the sum of their radii.
std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b) {
  const Vec3 offset = a.position - b.position;
  const double distance = offset.norm();
  const double depth = a.shape.radius() + b.shape.radius() - distance;
  if (depth < 0) return {};

  // With one centre on the other, any direction is as good a way out as the next.
  const Vec3 normal = distance > 0 ? Vec3(offset / distance) : Vec3::UnitY();
  // The overlap lies between these two distances from b's centre, even if one holds the other.
  const double from = std::max(distance - a.shape.radius(), -b.shape.radius());
  const double to = std::min(distance + a.shape.radius(), b.shape.radius());
  const Vec3 point = b.position + (from + to) / 2 * normal;
  return {Contact{point, normal, depth}};
}

// A sphere meets a plane when its centre is less than a radius above it.
std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane) {
  const double height = plane.normal.dot(sphere.position - plane.point);
  const double depth = sphere.shape.radius() - height;
  if (depth < 0) return {};

  const Vec3 lowest = sphere.position - sphere.shape.radius() * plane.normal;
  return {Contact{lowest, plane.normal, depth}};
}

}  // namespace tumble::rigid
