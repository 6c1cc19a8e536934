// A box against a sphere (3.2).
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere) {
  const double radius = sphere.shape.radius();
  const SurfaceDistance nearest = box.shape.collisionTest(bodyFromWorld(box, sphere.position));
  if (nearest.distance >= radius) return {};

  // The nearest point of the box's surface, held within the sphere if that is buried.
  const Vec3 outward = box.rotation * nearest.normal;
  const Vec3 point = sphere.position - std::max(nearest.distance, -radius) * outward;
  return {Contact{point, -outward, radius - nearest.distance}};
}

}  // namespace tumble::rigid
