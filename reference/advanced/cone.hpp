// The algebra of the cone x₀ ≥ |x₁₂|, in which a contact's impulse and its velocity both lie. After
// Vandenberghe, "The CVXOPT linear and quadratic cone program solvers" (2010).
#pragma once

#include <cmath>

#include "base/physics/math.hpp"

namespace tumble::rigid::cone {

inline Vec3 mirrored(const Vec3& x) {
  return {x[0], -x[1], -x[2]};
}

/// Positive inside the cone, and zero on its surface.
inline double determinant(const Vec3& x) {
  return x.dot(mirrored(x));
}

/// x ∘ z. It is zero just when an impulse x and a velocity z obey the law of contact together.
inline Vec3 product(const Vec3& x, const Vec3& z) {
  return {x.dot(z), x[0] * z[1] + z[0] * x[1], x[0] * z[2] + z[0] * x[2]};
}

/// The z for which x ∘ z = p.
inline Vec3 quotient(const Vec3& p, const Vec3& x) {
  const double first = p.dot(mirrored(x)) / determinant(x);
  return {first, (p[1] - first * x[1]) / x[0], (p[2] - first * x[2]) / x[0]};
}

/// Unit axes: along the surface on x's side, along it on the other side, and across both.
inline Mat3 axesOf(const Vec3& x) {
  const double radius = x.tail<2>().norm();
  const double c = radius > 0 ? x[1] / radius : 1, s = radius > 0 ? x[2] / radius : 0;
  const double r = std::sqrt(0.5);
  return (Mat3() << r, r, 0, r * c, -r * c, -s, r * s, -r * s, c).finished();
}

/// The largest t for which x + t · change is in the cone.
inline double room(const Vec3& x, const Vec3& change) {
  const double scale = std::sqrt(determinant(x));
  const double inwards = change.dot(mirrored(x)) / scale;
  const double across =
      (change.tail<2>() - (inwards + change[0]) / (x[0] + scale) * x.tail<2>()).norm();
  return across > inwards ? scale / (across - inwards) : INFINITY;
}

/// The symmetric W for which W z = W⁻¹ x (Nesterov and Todd), by its axes and its eigenvalues.
struct Scaling {
  Mat3 axes;
  Vec3 stretches;

  Scaling() = default;
  Scaling(const Vec3& x, const Vec3& z) {
    const double sizeX = std::sqrt(determinant(x)), sizeZ = std::sqrt(determinant(z));
    const Vec3 middle =
        (x / sizeX + mirrored(z) / sizeZ) / std::sqrt(2 + 2 * x.dot(z) / (sizeX * sizeZ));
    const double boost = middle[0] + middle.tail<2>().norm();
    axes = axesOf(middle);
    stretches = std::sqrt(sizeX / sizeZ) * Vec3(boost, 1 / boost, 1);
  }

  Vec3 times(const Vec3& v) const { return axes * stretches.cwiseProduct(axes.transpose() * v); }
  Vec3 into(const Vec3& v) const { return axes * (axes.transpose() * v).cwiseQuotient(stretches); }
};

}  // namespace tumble::rigid::cone
