// Any convex shape, as the general contact tests see it: a core, which is a point, a segment, a
// triangle or a polyhedron, and all that is within a radius of it. Everything is in world space.
#pragma once

#include "touch.hpp"

namespace tumble::rigid {

/// The corners of a face, a segment or a point of a core.
struct Outline {
  std::vector<Vec3> corners;
  Vec3 normal = Vec3::Zero();  ///< of a face; its corners go anticlockwise around it
};

class Convex {
 public:
  explicit Convex(const Solid& solid)
      : solid_(&solid), radius_(isRounded(solid) ? solid.size : 0) {}
  explicit Convex(const Triangle& triangle) : triangle_(&triangle) {}

  double radius() const { return radius_; }
  double size() const { return solid_ != nullptr ? solid_->size : HUGE_VAL; }
  Vec3 centre() const { return solid_ != nullptr ? solid_->centre : triangle_->a; }
  bool isBall() const { return solid_ != nullptr && solid_->kind == Shape::Kind::Sphere; }
  const Triangle* triangle() const { return triangle_; }

  /// The point of the core that is furthest along a direction, once the core has been drawn in by
  /// that share of its size.
  Vec3 furthest(const Vec3& direction, double inset = 0) const;

  /// How far the whole shape reaches along a unit direction.
  double reach(const Vec3& direction) const { return direction.dot(furthest(direction)) + radius_; }

  /// Of the parts of the core that reach furthest that way, the one that most nearly faces it.
  void leadingPart(const Vec3& direction, Outline& outline) const;

  /// How much drawing it in changes its form. Of two shapes, the one with less is drawn in.
  double slenderness() const;

  /// The quickest way out for a point in the core.
  Vec3 wayOut(const Vec3& point) const;

 private:
  static bool isRounded(const Solid& solid) {
    return solid.kind == Shape::Kind::Sphere || solid.kind == Shape::Kind::Capsule;
  }

  const Solid* solid_ = nullptr;
  const Triangle* triangle_ = nullptr;
  double radius_ = 0;
};

}  // namespace tumble::rigid
