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

    // A solution meets these only if it has the hooks of level_hooks.hpp.
    Capsule,  ///< all that is within `radius` of a segment along y
    Hull,     ///< a convex solid with flat faces
    Mesh,     ///< the triangles of an obstacle
  };
  struct Hull;  ///< in hull.hpp
  class Mesh;   ///< in mesh.hpp

  static Shape sphere(double radius);
  static Shape box(const Vec3& halfSizes);
  static Shape plane();
  static Shape capsule(double radius, double halfLength);
  static Shape hull(Hull hull);
  static Shape mesh(Mesh mesh);

  Kind kind() const { return kind_; }

  /// Spheres and capsules only.
  double radius() const { return halfSizes_.x(); }

  /// Capsules only: half the length of the straight part.
  double halfLength() const { return halfSizes_.y() - radius(); }

  /// Each is only for its own kind.
  const Hull& hull() const { return *hull_; }
  const Mesh& mesh() const { return *mesh_; }

  /// A box reaches from -halfSizes to +halfSizes. A sphere, a capsule and a hull fit into that box.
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
  /// Outside a hull, it is to the plane of a face. A mesh gives infinity.
  SurfaceDistance collisionTest(const Vec3& point) const;

  double volume() const;

 private:
  Kind kind_ = Kind::None;
  Vec3 halfSizes_ = Vec3::Zero();
  std::shared_ptr<const std::vector<Vec3>> samples_;
  std::shared_ptr<const Hull> hull_;
  std::shared_ptr<const Mesh> mesh_;
};

}  // namespace tumble::rigid
