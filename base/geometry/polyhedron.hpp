// A convex solid with flat faces.
#pragma once

#include <string>

#include "base/geometry/triangle_mesh.hpp"

namespace tumble {
inline namespace framework {

struct Polyhedron {
  struct Face {
    Vec3 normal;                       ///< unit, outward
    std::vector<std::size_t> corners;  ///< anticlockwise as seen from outside
  };

  std::vector<Vec3> vertices;
  std::vector<Face> faces;

  /// Each face as a fan.
  TriangleMesh triangulated() const {
    TriangleMesh mesh{vertices, {}};
    for (const auto& [normal, corners] : faces) {
      for (std::size_t i = 2; i < corners.size(); ++i) {
        mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
      }
    }
    return mesh;
  }
};

/// The convex hull of the points, moved so that its centre of mass is at the origin. For the
/// framework, not for solutions. Throws InputError, in which `name` stands for their file.
Polyhedron convexHull(std::vector<Vec3> points, const std::string& name);

}  // namespace framework
}  // namespace tumble
