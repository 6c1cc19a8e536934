// In single precision.
#include "single.hpp"

namespace tumble::particles {

Proximity nearPlane(const Vec3& point, const Plane& plane) {
  const Vec3f normal = single(plane.normal);
  return {(single(point) - single(plane.point)).dot(normal), wide(normal)};
}

Proximity nearSphere(const Vec3& point, const Sphere& sphere) {
  const Vec3f offset = single(point) - single(sphere.centre);
  const float distance = offset.norm();
  if (distance == 0) return {-single(sphere.radius), Vec3::UnitX()};
  return {distance - single(sphere.radius), wide(offset / distance)};
}

}  // namespace tumble::particles
