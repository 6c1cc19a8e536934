#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// The point is on the box surface, nearest the ball's centre.
std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere) {
  SurfaceDistance s = box.shape.collisionTest(bodyFromWorld(box, sphere.position));
  double r = sphere.shape.radius();
  if (s.distance >= r) return {};
  Vec3 n = -(box.rotation * s.normal);
  Vec3 p = sphere.position + std::max(s.distance, -r) * n;
  return {Contact{p, n, r - s.distance}};
}

}  // namespace tumble::rigid
