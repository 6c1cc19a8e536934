// Spheres and boxes as triangles, for formats that have neither.
#pragma once

#include <vector>

#include "grader/authoring/exports/bake.hpp"

namespace tumble {

/// Triangles are anticlockwise as seen from outside.
struct SolidMesh {
  std::vector<Vec3> vertices;
  std::vector<Vec3> normals;
  std::vector<std::array<std::size_t, 3>> triangles;
};

/// Of radius 1, or from -1 to 1 along each axis.
SolidMesh unitMesh(Track::Shape shape);

}  // namespace tumble
