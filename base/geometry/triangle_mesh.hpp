// Surfaces that are made of triangles, as plain data.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble {
inline namespace framework {

struct TriangleMesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::size_t, 3>> triangles;

  Eigen::AlignedBox3d bounds() const {
    Eigen::AlignedBox3d box;
    for (const Vec3& vertex : vertices) box.extend(vertex);
    return box;
  }

  /// Adds a sheet of vertices, row by row. Each cell is two triangles, which meet in the diagonal
  /// from vertex (i, j) to vertex (i + 1, j + 1).
  template <class VertexAt>
  void addGrid(std::size_t columns, std::size_t rows, const VertexAt& vertexAt) {
    for (std::size_t j = 0; j < rows; ++j) {
      for (std::size_t i = 0; i < columns; ++i) {
        const std::size_t here = vertices.size();
        vertices.push_back(vertexAt(i, j));
        if (i == 0 || j == 0) continue;
        const std::size_t behind = here - columns;
        triangles.push_back({here, behind, behind - 1});
        triangles.push_back({here, behind - 1, here - 1});
      }
    }
  }
};

/// A scene may have this many triangles in its obstacles, all told.
constexpr std::size_t mostTriangles = 600'000;

}  // namespace framework
}  // namespace tumble
