#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// The point is halfway into the overlap.
std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b) {
  Vec3 d = a.position - b.position;
  double len = d.norm();
  double depth = a.shape.radius() + b.shape.radius() - len;
  if (depth < 0 || len < 1e-12) return {};
  Vec3 n = d / len;
  Vec3 p = b.position + n * (b.shape.radius() - depth / 2);
  return {Contact{p, n, depth}};
}

// The point is the bottom of the ball.
std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane) {
  double r = sphere.shape.radius();
  double h = (sphere.position - plane.point).dot(plane.normal);
  if (h > r) return {};
  Vec3 p = sphere.position - r * plane.normal;
  return {Contact{p, plane.normal, r - h}};
}

}  // namespace tumble::rigid
