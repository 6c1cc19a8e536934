// base.inertia (handout section 1.1): how a shape resists turning.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// The moment about an axis is the mean squared distance of the material from that axis.
//
//   sphere of radius r:            2r²/5 about every axis
//   box of half sizes (a, b, c):   (b² + c²)/3 about x, and likewise about y and z
//
// Both are symmetric about their body axes, so the matrix is diagonal.
Mat3 moment(const Shape& shape) {
  if (shape.kind() == Shape::Kind::Sphere) {
    return 0.4 * shape.radius() * shape.radius() * Mat3::Identity();
  }
  const Vec3 square = shape.halfSizes().cwiseAbs2();
  const Vec3 sums(square.y() + square.z(), square.z() + square.x(), square.x() + square.y());
  return Mat3(sums.asDiagonal()) / 3;
}

}  // namespace tumble::rigid
