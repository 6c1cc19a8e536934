// levels.mesh (handout section 6.2): where a sphere touches a mesh.
#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

// Only triangles that reach into the box around the sphere can touch it, and the tree finds those.
std::vector<Contact> sphereMesh(const RigidBody& sphere, const Mesh& mesh) {
  const Vec3& centre = sphere.position;
  const double radius = sphere.shape.radius();
  const Vec3 reach = Vec3::Constant(radius);
  std::vector<Contact> contacts;
  for (const Triangle& triangle : mesh.trianglesNear({centre - reach, centre + reach})) {
    const Vec3 point = nearestOnTriangle(centre, triangle);
    const double distance = (centre - point).norm();
    if (distance > radius) continue;
    // A centre that lies on the triangle may leave by either side.
    const Vec3 out = distance > 1e-9 ? Vec3(centre - point)
                                     : (triangle.b - triangle.a).cross(triangle.c - triangle.a);
    contacts.push_back({point, out.normalized(), radius - distance});
  }
  return contacts;
}

}  // namespace tumble::rigid
