#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Inertia per kg.
Mat3 moment(const Shape& shape) {
  Mat3 m = Mat3::Zero();
  if (shape.kind() == Shape::Kind::Sphere) {
    m = Mat3::Identity() * (0.4 * shape.radius() * shape.radius());
  } else {
    Vec3 s = 2.0 * shape.halfSizes();
    m(0, 0) = (s.y() * s.y() + s.z() * s.z()) / 12;
    m(1, 1) = (s.x() * s.x() + s.z() * s.z()) / 12;
    m(2, 2) = (s.x() * s.x() + s.y() * s.y()) / 12;
  }
  return m;
}

}  // namespace tumble::rigid
