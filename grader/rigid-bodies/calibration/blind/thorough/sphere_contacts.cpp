// Contact tests for spheres (2.1).
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b) {
  const double radiusA = a.shape.radius();
  const double radiusB = b.shape.radius();
  const Vec3 offset = a.position - b.position;
  const double distance = offset.norm();
  const double depth = radiusA + radiusB - distance;
  if (depth < 0) return {};

  const Vec3 normal = distance > 1e-12 ? Vec3(offset / distance) : Vec3(Vec3::UnitY());
  // The middle of the stretch that both cover, measured from b's centre.
  const double from = std::max(-radiusB, distance - radiusA);
  const double to = std::min(radiusB, distance + radiusA);
  return {Contact{b.position + 0.5 * (from + to) * normal, normal, depth}};
}

std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane) {
  const double radius = sphere.shape.radius();
  const double depth = radius - (sphere.position - plane.point).dot(plane.normal);
  if (depth < 0) return {};
  return {Contact{sphere.position - radius * plane.normal, plane.normal, depth}};
}

}  // namespace tumble::rigid
