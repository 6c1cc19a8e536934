// Makes a scene from the tables of its file, and from those that its script adds.
#pragma once

#include "base/input/outline_table.hpp"
#include "base/rigid-bodies/scene/obstacle_tables.hpp"

namespace tumble::rigid {
inline namespace framework {

/// Throws InputError with the file, the line and the cause.
class SceneBuilder {
 public:
  explicit SceneBuilder(const TomlTable& file);

  /// Trusts nothing in the wish, as it comes from a solution's process.
  Addition grant(const Wish& wish);

  /// Unless the file places the camera, puts it where it sees the scene.
  void frame();

  Scene scene;

 private:
  void addTables(const TomlTable& file);
  void addScenery(const TomlTable& table, SceneBody entry);
  void addBodies(const TomlTable& table);
  void addBody(const TomlTable& table, SceneBody entry);
  void addJointsAndImpulses(const TomlTable& file);

  TomlTable file_;
  NameList names_;
  std::vector<BodyId> idsOfNames_;
  ObstacleReader obstacles_;
  std::size_t wishes_ = 0;
};

}  // namespace framework
}  // namespace tumble::rigid
