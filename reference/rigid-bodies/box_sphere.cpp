// boxes.sphere (handout section 3.2): where a box touches a sphere.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// They overlap when the sphere's centre is less than a radius from the box.
std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere) {
  const Vec3 centre = bodyFromWorld(box, sphere.position);
  const SurfaceDistance surface = box.shape.collisionTest(centre);
  const double radius = sphere.shape.radius();
  if (surface.distance > radius) return {};

  // The box is body a, so the contact's normal points into it, against its own outward normal.
  const Vec3 normal = -(box.rotation * surface.normal);
  // Friction spins the sphere only if it acts on the sphere's surface, not at its centre.
  const Vec3 point = sphere.position + radius * normal;
  return {Contact{point, normal, radius - surface.distance}};
}

}  // namespace tumble::rigid
