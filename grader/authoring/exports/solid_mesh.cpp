#include "grader/authoring/exports/solid_mesh.hpp"

#include <cmath>
#include <numbers>

namespace tumble {

/// Both are six grids of squares. A sphere's are blown up to it, at equal angles.
SolidMesh unitMesh(Track::Shape shape) {
  const bool round = shape == Track::Shape::Sphere;
  const std::size_t cells = round ? 8 : 1;
  const auto along = [&](std::size_t line) {
    const double evenly = 2 * static_cast<double>(line) / static_cast<double>(cells) - 1;
    return round ? std::tan(evenly * std::numbers::pi / 4) : evenly;
  };
  SolidMesh mesh;
  for (int face = 0; face < 6; ++face) {
    const Vec3 out = (face < 3 ? 1 : -1) * Vec3::Unit(face % 3);
    const Vec3 u = Vec3::Unit((face + 1) % 3);
    const Vec3 v = out.cross(u);
    for (std::size_t row = 0; row <= cells; ++row) {
      for (std::size_t column = 0; column <= cells; ++column) {
        const std::size_t here = mesh.vertices.size();
        const Vec3 onCube = out + along(column) * u + along(row) * v;
        mesh.vertices.push_back(round ? onCube.normalized() : onCube);
        mesh.normals.push_back(round ? onCube.normalized() : out);
        if (row == 0 || column == 0) continue;
        mesh.triangles.push_back({here - cells - 2, here - cells - 1, here});
        mesh.triangles.push_back({here - cells - 2, here, here - 1});
      }
    }
  }
  return mesh;
}

}  // namespace tumble
