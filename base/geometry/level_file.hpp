// Quake 3 levels. Every fault is an InputError that starts with `name`, which stands for the file.
#pragma once

#include <string>

#include "base/geometry/triangle_mesh.hpp"

namespace tumble {

constexpr std::size_t mostBspBytes = 64 << 20;
constexpr std::size_t mostPk3Bytes = 256 << 20;

/// In the file's units. Its (x, y, z) has become (x, z, −y), so that y is up.
struct Level {
  TriangleMesh mesh;
  std::size_t unseen = 0;  ///< so many triangles, the last, are sky or have no picture
};

/// The surfaces of the world's solid brushes and curved patches, from a BSP file of version 46.
Level parseBsp(const std::string& bytes, const std::string& name);

/// The same from a zip archive. `map` may be empty if the archive has only one.
Level parsePk3(const std::string& bytes, const std::string& name, const std::string& map);

}  // namespace tumble
