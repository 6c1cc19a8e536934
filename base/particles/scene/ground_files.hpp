// Meshes and height fields from text. Every fault is an InputError of the form "file:line: cause".
#pragma once

#include <string>

#include "base/particles/obstacles.hpp"

namespace tumble::particles {

/// The vertices and faces of a Wavefront OBJ file. A face with more corners than three is cut into
/// triangles. `name` stands for the file in messages.
Mesh parseMesh(const std::string& text, const std::string& name);

/// The heights of a table with a line for each row. It sets `columns`, `rows` and `heights`.
Terrain parseHeights(const std::string& text, const std::string& name);

}  // namespace tumble::particles
