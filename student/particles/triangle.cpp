// Task contacts.mesh, handout section 4.3.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// The point of the triangle abc, its inside and its border, that is nearest to `point`. The
// triangle's area is not zero.
Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  notAttempted("contacts.mesh");
}

}  // namespace tumble::particles
