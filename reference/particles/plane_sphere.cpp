// contacts.simple (handout section 4.1): distances from planes and spheres.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

Proximity nearPlane(const Vec3& point, const Plane& plane) {
  return {(point - plane.point).dot(plane.normal), plane.normal};
}

// From the very centre every way out is as short as any other.
Proximity nearSphere(const Vec3& point, const Sphere& sphere) {
  const Vec3 offset = point - sphere.centre;
  const double distance = offset.norm();
  if (distance == 0) return {-sphere.radius, Vec3::UnitY()};
  return {distance - sphere.radius, offset / distance};
}

}  // namespace tumble::particles
