// The vector, matrix and quaternion types of every assignment. All are Eigen's, in doubles.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace tumble {

/// `Vec3 v;` is not zero: it starts as NaN, so that a forgotten value shows. Use `Vec3::Zero()`.
using Vec3 = Eigen::Vector3d;

using Mat3 = Eigen::Matrix3d;

/// The constructor takes `Quat(w, x, y, z)`, but `coeffs()` holds x, y, z, w. `q * v` rotates v.
using Quat = Eigen::Quaterniond;

/// The matrix [r]× for which [r]× v = r × v.
inline Mat3 crossMatrix(const Vec3& r) {
  Mat3 matrix;
  matrix << 0, -r.z(), r.y(), r.z(), 0, -r.x(), -r.y(), r.x(), 0;
  return matrix;
}

}  // namespace tumble
