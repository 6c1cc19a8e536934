// Contact tests that also see what is about to touch. Everything here is in world space.
#pragma once

#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

/// A shape in its place.
struct Solid {
  explicit Solid(const RigidBody& body);

  bool isBox() const { return kind == Shape::Kind::Box; }
  Vec3 worldFromLocal(const Vec3& point) const { return centre + axes * point; }
  Vec3 localFromWorld(const Vec3& point) const { return axes.transpose() * (point - centre); }

  Shape::Kind kind;
  double size;  ///< the least half size, which sets the scale of every tolerance
  Vec3 half;
  Vec3 centre;
  Mat3 axes;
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

/// Adds the points whose gap is at most `margin`, and gives a lower bound of the distance. Boxes
/// come before spheres, and spheres before planes. `travel` is a's coming move relative to b.
double findTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                   std::vector<Touch>& touches);

/// The same for two boxes.
double findBoxTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                      std::vector<Touch>& touches);

}  // namespace tumble::rigid
