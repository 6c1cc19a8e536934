// In single precision.
#include "single.hpp"

namespace tumble::particles {

Proximity nearPlane(const Vec3& point, const Plane& plane) {
  const Vec3f normal = plane.normal.cast<float>();
  return {(point.cast<float>() - plane.point.cast<float>()).dot(normal), normal.cast<double>()};
}

Proximity nearSphere(const Vec3& point, const Sphere& sphere) {
  const Vec3f offset = point.cast<float>() - sphere.centre.cast<float>();
  const float distance = offset.norm();
  if (distance == 0) return {-float(sphere.radius), Vec3::UnitX()};
  return {distance - float(sphere.radius), (offset / distance).cast<double>()};
}

}  // namespace tumble::particles
