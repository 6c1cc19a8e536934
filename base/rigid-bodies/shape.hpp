// The geometry of a body. Everything here is in body space, whose origin is the centre of mass.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble::rigid {

/// Where a point lies relative to a shape's surface.
struct SurfaceDistance {
  double distance;  ///< to the nearest point of the surface, in m; negative inside
  Vec3 normal;      ///< unit, outward, at that nearest point; body space
};

class Shape {
 public:
  enum class Kind {
    None,  ///< touches nothing: the shape of the body that stands for the world
    Sphere,
    Box,
    Plane,  ///< all the space below y = 0
  };

  static Shape sphere(double radius);
  static Shape box(const Vec3& halfSizes);
  static Shape plane();

  Kind kind() const { return kind_; }

  /// Spheres only.
  double radius() const { return halfSizes_.x(); }

  /// A box reaches from -halfSizes to +halfSizes.
  const Vec3& halfSizes() const { return halfSizes_; }

  /// Boxes only: the eight corners.
  std::array<Vec3, 8> corners() const;

  /// Boxes only: points on the surface, to test against another box.
  ///
  /// They lie on the faces, a little way in from the edges. A point on an edge would fail when one
  /// box stands exactly on an equal one: it would lie on the other's side face, and so give no
  /// contact or a sideways one.
  const std::vector<Vec3>& collisionSamples() const;

  /// The signed distance and normal at a point in body space. Safe at any point, the centre too.
  SurfaceDistance collisionTest(const Vec3& point) const;

  double volume() const;

 private:
  Kind kind_ = Kind::None;
  Vec3 halfSizes_ = Vec3::Zero();
  std::shared_ptr<const std::vector<Vec3>> samples_;
};

}  // namespace tumble::rigid
