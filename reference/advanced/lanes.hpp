// Four numbers that the processor works on at once, and vectors and matrices made of them. Code
// that uses them reads as if it handled one contact, and handles four.
#pragma once

#include <array>

#include "base/physics/math.hpp"

namespace tumble::rigid {

constexpr int laneCount = 4;
using Lanes = Eigen::Array4f;

struct VectorLanes {
  Lanes x, y, z;

  static VectorLanes zero() { return {Lanes::Zero(), Lanes::Zero(), Lanes::Zero()}; }

  Vec3 lane(int i) const { return {x[i], y[i], z[i]}; }

  void setLane(int i, const Vec3& v) {
    x[i] = static_cast<float>(v.x());
    y[i] = static_cast<float>(v.y());
    z[i] = static_cast<float>(v.z());
  }

  [[gnu::always_inline]] VectorLanes operator+(const VectorLanes& v) const {
    return {x + v.x, y + v.y, z + v.z};
  }
  [[gnu::always_inline]] VectorLanes operator-(const VectorLanes& v) const {
    return {x - v.x, y - v.y, z - v.z};
  }
  [[gnu::always_inline]] VectorLanes operator*(const Lanes& s) const {
    return {x * s, y * s, z * s};
  }
  [[gnu::always_inline]] Lanes dot(const VectorLanes& v) const {
    return x * v.x + y * v.y + z * v.z;
  }
  [[gnu::always_inline]] VectorLanes cross(const VectorLanes& v) const {
    return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x};
  }
};

/// A body keeps a vector and a number side by side, so that one load fetches them.
using Quad = Eigen::Array4f;

/// The quads of four bodies, turned so that each body has a lane.
struct QuadLanes {
  VectorLanes vector;
  Lanes number;

  [[gnu::always_inline]] static QuadLanes from(const Quad& a, const Quad& b, const Quad& c,
                                               const Quad& d) {
    Eigen::Array44f square;
    square.col(0) = a;
    square.col(1) = b;
    square.col(2) = c;
    square.col(3) = d;
    square.transposeInPlace();
    return {{square.col(0), square.col(1), square.col(2)}, square.col(3)};
  }

  [[gnu::always_inline]] void into(Quad& a, Quad& b, Quad& c, Quad& d) const {
    const QuadLanes turned = from(vector.x, vector.y, vector.z, number);
    a = turned.vector.x;
    b = turned.vector.y;
    c = turned.vector.z;
    d = turned.number;
  }
};

inline Quad quadOf(const Vec3& vector, double number = 0) {
  return Eigen::Array4d(vector.x(), vector.y(), vector.z(), number).cast<float>();
}

inline Vec3 vectorOf(const Quad& quad) {
  return {quad[0], quad[1], quad[2]};
}

/// A symmetric matrix.
struct MatrixLanes {
  VectorLanes diagonal;
  VectorLanes opposite;  ///< the entries yz, zx and xy

  [[gnu::always_inline]] VectorLanes operator*(const VectorLanes& v) const {
    return {diagonal.x * v.x + opposite.z * v.y + opposite.y * v.z,
            opposite.z * v.x + diagonal.y * v.y + opposite.x * v.z,
            opposite.y * v.x + opposite.x * v.y + diagonal.z * v.z};
  }
};

}  // namespace tumble::rigid
