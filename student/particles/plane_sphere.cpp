// Task contacts.simple, handout section 4.1.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// The distance of the point from the plane, negative behind it, and the plane's normal.
Proximity nearPlane(const Vec3& point, const Plane& plane) {
  notAttempted("contacts.simple");
}

// The distance of the point from the sphere's surface, negative inside, and the outward unit
// normal.
Proximity nearSphere(const Vec3& point, const Sphere& sphere) {
  notAttempted("contacts.simple");
}

}  // namespace tumble::particles
