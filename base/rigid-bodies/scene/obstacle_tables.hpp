// The tables of a scene that name files: meshes, terrains, levels and hulls.
#pragma once

#include <map>

#include "base/input/toml_table.hpp"
#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {
inline namespace framework {

/// Keeps a scene within its limits, however often a script adds to it. Throws InputError.
class ObstacleReader {
 public:
  // These leave the keys `friction`, `restitution` and `colour` to the caller.
  SceneBody mesh(const TomlTable& table);
  SceneBody terrain(const TomlTable& table);
  SceneBody level(const TomlTable& table);

  /// Of a body's table. Bodies with the same file and scale share one.
  Shape hull(const TomlTable& table);

 private:
  NamedFile file(const TomlTable& table, const std::string& key, std::size_t mostBytes);
  void count(const TomlTable& table, std::size_t triangles);
  SceneBody placed(const TomlTable& table, TriangleMesh mesh, double defaultScale);

  std::size_t bytes_ = 0;
  std::size_t triangles_ = 0;
  std::map<std::pair<std::string, double>, Shape> hulls_;
};

}  // namespace framework
}  // namespace tumble::rigid
