// A convex solid with flat faces. It is in body space, so its centre of mass is at the origin.
#pragma once

#include "base/geometry/polyhedron.hpp"
#include "base/rigid-bodies/shape.hpp"

namespace tumble::rigid {

struct Shape::Hull : Polyhedron {
  explicit Hull(Polyhedron solid) : Polyhedron(std::move(solid)) {
    for (const auto& [a, b, c] : triangulated().triangles)
      volume += vertices[a].dot(vertices[b].cross(vertices[c])) / 6;
    innerRadius = -distanceToFaces(Vec3::Zero()).distance;
  }

  double volume = 0;
  double innerRadius = 0;  ///< from the centre to the nearest face

  /// To the plane of whichever face the point is furthest outside, or least inside.
  SurfaceDistance distanceToFaces(const Vec3& point) const {
    SurfaceDistance furthest{-HUGE_VAL, Vec3::UnitY()};
    for (const auto& [normal, corners] : faces) {
      const double distance = normal.dot(point - vertices[corners[0]]);
      if (distance > furthest.distance) furthest = {distance, normal};
    }
    return furthest;
  }
};

using Hull = Shape::Hull;

}  // namespace tumble::rigid
