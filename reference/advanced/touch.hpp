// Contact tests that also see what is about to touch. Everything here is in world space.
#pragma once

#include <algorithm>

#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

/// Whether it is a hull that fills the box around it.
inline bool isBoxInDisguise(const Shape& shape) {
  return shape.kind() == Shape::Kind::Hull &&
         shape.volume() > (1 - 1e-12) * 8 * shape.halfSizes().prod();
}

/// A shape in its place.
struct Solid {
  explicit Solid(const RigidBody& body);

  bool isBox() const { return kind == Shape::Kind::Box; }
  bool isPolyhedron() const { return isBox() || kind == Shape::Kind::Hull; }
  /// Whether turning it moves its surface.
  bool hasCorners() const { return isPolyhedron() || kind == Shape::Kind::Capsule; }
  Vec3 worldFromLocal(const Vec3& point) const { return centre + axes * point; }
  Vec3 localFromWorld(const Vec3& point) const { return axes.transpose() * (point - centre); }

  Shape::Kind kind;
  double size;  ///< the radius of the largest ball that it holds, which sets the scale of every
                ///< tolerance
  Vec3 half;
  Vec3 centre;
  Mat3 axes;
  const Hull* hull = nullptr;
  const Mesh* mesh = nullptr;
};

/// A point of a, and how far it is from b.
struct Touch {
  Vec3 onA;
  Vec3 normal;  ///< from b towards a
  double gap;   ///< negative in an overlap

  Vec3 onB() const { return onA - gap * normal; }
};

/// A gap or an overlap of less than this counts as just touching.
inline double slopFor(double size) {
  return std::min(0.002 * size, 0.0005);
}

/// A pair is tested with the lower rank first.
inline int rankOf(const Solid& solid) {
  return solid.hasCorners() ? 0 : solid.kind == Shape::Kind::Sphere ? 1 : 2;
}

/// Adds the points whose gap is at most `margin`, and gives a lower bound of the distance. `travel`
/// is a's coming move relative to b.
double findTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                   std::vector<Touch>& touches);

// The same for a mesh, for any two convex shapes, and for two boxes.
double findMeshTouches(const Solid& a, const Mesh& mesh, double margin, const Vec3& travel,
                       std::vector<Touch>& touches);
double findConvexTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                         std::vector<Touch>& touches);
double findBoxTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                      std::vector<Touch>& touches);

}  // namespace tumble::rigid
