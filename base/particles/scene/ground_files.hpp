// Meshes and height fields from text, as this assignment's obstacles.
#pragma once

#include "base/geometry/ground_files.hpp"
#include "base/particles/obstacles.hpp"

namespace tumble::particles {

inline Mesh parseMesh(const std::string& text, const std::string& name) {
  TriangleMesh mesh = parseObj(text, name);
  return {std::move(mesh.vertices), std::move(mesh.triangles)};
}

inline Terrain parseHeights(const std::string& text, const std::string& name) {
  HeightTable table = parseHeightTable(text, name);
  return {.columns = table.columns, .rows = table.rows, .heights = std::move(table.heights)};
}

}  // namespace tumble::particles
