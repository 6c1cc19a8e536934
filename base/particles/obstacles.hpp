// What particles collide with. None of it moves.
#pragma once

#include <vector>

#include "base/particles/particle.hpp"

namespace tumble::particles {

/// Where a point is with respect to a surface.
struct Proximity {
  double distance = 0;          ///< negative inside
  Vec3 normal = Vec3::UnitY();  ///< the way out, of unit length
};

/// All that is behind it is solid.
struct Plane {
  Vec3 point = Vec3::Zero();
  Vec3 normal = Vec3::UnitY();  ///< of unit length
  double friction = 0;
};

struct Sphere {
  Vec3 centre = Vec3::Zero();
  double radius = 1;
  double friction = 0;
};

/// A height field: a square grid in x and z with a height at each vertex. Each cell is two flat
/// triangles, which meet in the diagonal from vertex (i, j) to vertex (i + 1, j + 1).
struct Terrain {
  Vec3 corner = Vec3::Zero();  ///< where vertex (0, 0) would be at height 0
  double spacing = 1;
  std::size_t columns = 0;      ///< the number of vertices along x; at least 2
  std::size_t rows = 0;         ///< and along z
  std::vector<double> heights;  ///< row by row
  double friction = 0;

  /// The vertex in column i and row j, in world space.
  Vec3 vertex(std::size_t i, std::size_t j) const {
    eigen_assert(i < columns && j < rows && "the terrain has no such vertex");
    return corner + Vec3(static_cast<double>(i) * spacing, heights[j * columns + i],
                         static_cast<double>(j) * spacing);
  }

  /// Whether the point is within the borders, or on them, when seen from above.
  bool covers(const Vec3& point) const {
    const Vec3 far = vertex(columns - 1, rows - 1);
    return point.x() >= corner.x() && point.x() <= far.x() && point.z() >= corner.z() &&
           point.z() <= far.z();
  }
};

/// A thin shell of triangles, solid from both sides. It need not be closed.
struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  double friction = 0;
};

struct Obstacles {
  std::vector<Plane> planes;
  std::vector<Sphere> spheres;
  std::vector<Terrain> terrains;
  std::vector<Mesh> meshes;

  bool empty() const {
    return planes.empty() && spheres.empty() && terrains.empty() && meshes.empty();
  }
};

}  // namespace tumble::particles
