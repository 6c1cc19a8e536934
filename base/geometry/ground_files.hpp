// Meshes and height fields from text. Every fault is an InputError of the form "file:line: cause",
// in which `name` stands for the file.
#pragma once

#include <string>

#include "base/geometry/triangle_mesh.hpp"

namespace tumble {

constexpr std::size_t mostGroundBytes = 8 << 20;

/// The vertices and faces of a Wavefront OBJ file. A face with more corners than three is cut into
/// triangles.
TriangleMesh parseObj(const std::string& text, const std::string& name);

/// Its vertices alone. The file need have no face.
std::vector<Vec3> parseObjVertices(const std::string& text, const std::string& name);

struct HeightTable {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<double> heights;  ///< row by row
};

/// A table with a line for each row, and at least two rows and two columns.
HeightTable parseHeightTable(const std::string& text, const std::string& name);

}  // namespace tumble
