// Precompiled, together with an assignment's hooks.hpp, ahead of every file of a solution.
//
// Most of the time that Eigen costs goes into instantiating its templates. Clang can keep
// instantiations in a precompiled header, so the functions below use the expressions that solutions
// are made of. They compute nothing and are never called.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <numbers>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include <Eigen/Dense>

#include "base/physics/math.hpp"

#if defined(__clang__)
namespace tumble::prelude {

template <class Expression>
void useAsVector(const Expression& e, Vec3& v, const Mat3& m, const Quat& q, double& s) {
  const Vec3 made = e;
  v = e;
  v += e;
  v -= e;
  v = made + e;
  v = made - e;
  v = s * e;
  v += s * e;
  v = e / s;
  v = m * e;
  v = q * e;
  v = made.cross(e) + e.cross(made);
  s = e.dot(made) + made.dot(e) + e.norm() + e.squaredNorm();
  v = e.normalized();
}

inline void useVectors(Vec3& v, const Vec3& a, const Mat3& m, const Quat& q, double& s) {
  useAsVector(a, v, m, q, s);
  useAsVector(-a, v, m, q, s);
  useAsVector(a + a, v, m, q, s);
  useAsVector(a - a, v, m, q, s);
  useAsVector(s * a, v, m, q, s);
  useAsVector(a * s, v, m, q, s);
  useAsVector(a / s, v, m, q, s);
  useAsVector(m * a, v, m, q, s);
  useAsVector(a + s * a, v, m, q, s);
  useAsVector(a + a / s, v, m, q, s);
  useAsVector(a - s * a, v, m, q, s);
  useAsVector(m.transpose() * a, v, m, q, s);
  v = Vec3::Zero();
  v = Vec3::UnitX();
  v = Vec3(s, s, s).cwiseAbs2();
  v = a.cwiseProduct(a);
  v = a.cwiseAbs();
  v = a.cwiseMax(-a).cwiseMin(a);
  v *= s;
  v /= s;
  v.setZero();
  v.normalize();
}

inline void useMatrices(Mat3& m, const Mat3& a, Vec3& v, double s) {
  const Mat3 sandwich = a * a * a.transpose();
  m = sandwich * a;
  m = a * a * a.transpose();
  m = a.transpose() * a * a;
  m = a * a * a;
  m = a.inverse();
  m = (a + a).inverse();
  m = a - a;
  m = -a;
  m += a;
  m = s * a;
  m = a * s;
  m = a / s;
  m = Mat3::Zero();
  m = Mat3::Identity();
  m = -Mat3::Identity();
  m = s * Mat3::Identity();
  m = Mat3::Identity() * s;
  m = s * Mat3::Identity() - a * a * a;
  m = s * a * a.transpose() + a * a * a.transpose();
  m = Mat3(v.asDiagonal());
  m = v.asDiagonal();
  m = v * v.transpose();
  v = a.inverse() * v;
  v = a.ldlt().solve(v);
}

inline void useRotations(Quat& q, const Quat& a, Vec3& v, Mat3& m, double s) {
  q = a * a.conjugate() * a.inverse();
  q = Quat(Eigen::AngleAxisd(s, v)) * a.normalized();
  q = Quat(Eigen::AngleAxisd(s, v / s));
  q.coeffs() += s * a.coeffs();
  q.coeffs() += s * (a * a).coeffs();
  q.coeffs() += a.coeffs() * s;
  q.normalize();
  m = a.toRotationMatrix();
  v = a * v;
}

inline void useBlocks(Eigen::Matrix<double, 3, 12>& wide, Mat3& m, Vec3& v, double s) {
  const Eigen::Matrix<double, 3, 12>& fixed = wide;
  wide.setZero();
  wide.block<3, 3>(0, 0) = m;
  wide.block<3, 3>(0, 0) = -m;
  wide.block<3, 3>(0, 0) = Mat3::Identity();
  wide.block<3, 3>(0, 0) = -Mat3::Identity();
  wide << Mat3::Identity(), -m, -Mat3::Identity(), m;
  m = fixed.block<3, 3>(0, 0);
  Eigen::Matrix<double, 12, 1> tall;
  tall << v, v, v, v;
  v = fixed * tall;
  v = s * tall.segment<3>(0);
}

}  // namespace tumble::prelude
#endif
