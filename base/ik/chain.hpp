// A chain of bones in the plane. Angles are in radians, and anticlockwise.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble::ik {

using Vec2 = Eigen::Vector2d;
using std::numbers::pi;

/// The unit vector at `angle` from the x axis.
inline Vec2 unitAt(double angle) {
  return {std::cos(angle), std::sin(angle)};
}

/// The angle of a vector from the x axis, from −π to π. That of zero is 0.
inline double angleOf(const Vec2& vector) {
  return std::atan2(vector.y(), vector.x());
}

/// A point of the plane as draw.hpp takes it.
inline Vec3 inSpace(const Vec2& point, double z = 0) {
  return {point.x(), point.y(), z};
}

/// A bone, and the joint at its start.
struct Bone {
  double length = 1;
  double angle = 0;    ///< from the bone before it or, for the first, from the chain's heading
  double lower = -pi;  ///< the least angle allowed, from −π to 0
  double upper = pi;   ///< the greatest, from 0 to π

  /// Whether it may turn round and round.
  bool isFree() const { return lower <= -pi && upper >= pi; }
};

/// Which way the second of two bones turns from the first. Straight and folded count as both.
enum class Bend { Anticlockwise, Clockwise };

/// The sign of the elbow's angle.
inline double signOf(Bend bend) {
  return bend == Bend::Anticlockwise ? 1 : -1;
}

inline Bend opposite(Bend bend) {
  return bend == Bend::Anticlockwise ? Bend::Clockwise : Bend::Anticlockwise;
}

struct Chain {
  Vec2 root = Vec2::Zero();  ///< the start of the first bone, in world space
  double heading = 0;        ///< from the x axis: where the first bone points at angle 0
  std::vector<Bone> bones;   ///< at least one
  Bend bend = Bend::Anticlockwise;

  double reach() const {
    double sum = 0;
    for (const Bone& bone : bones) sum += bone.length;
    return sum;
  }
};

/// The settings of cyclic coordinate descent.
struct Descent {
  double damping = 1;  ///< the share of its best turn that a joint makes: more than 0, at most 1
  std::size_t maxSweeps = 10;
  double tolerance = 0.001;  ///< how near to the target is near enough
};

}  // namespace tumble::ik
