// Inertia per unit mass (1.1).
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Mat3 moment(const Shape& shape) {
  if (shape.kind() == Shape::Kind::Sphere) {
    return 0.4 * shape.radius() * shape.radius() * Mat3::Identity();
  }
  // With half sizes, the 1/12 becomes 1/3.
  const Vec3 squares = shape.halfSizes().cwiseAbs2();
  const Vec3 moments = (Vec3::Constant(squares.sum()) - squares) / 3;
  return moments.asDiagonal();
}

}  // namespace tumble::rigid
