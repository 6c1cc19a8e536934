// The keys that the scenes of all assignments have, and the names of what is in them.
#pragma once

#include <map>

#include "base/input/staging_table.hpp"
#include "base/link/scene_outline.hpp"

namespace tumble {

/// Fails at any key of the scene but `own` and the shared ones. `assignment` is required.
void allowSceneKeys(const TomlTable& file, std::vector<std::string> own);

/// Reads the caption and the staging. Call it last: with no camera, it frames the cast.
void readOutline(const TomlTable& file, SceneOutline& scene);

/// A number from 0 to 1.
double readFraction(const TomlTable& table, const std::string& key, double fallback);

/// A vector that is not zero, scaled to unit length.
Vec3 readDirection(const TomlTable& table, const std::string& key, const Vec3& fallback);

/// An angle in degrees, as radians.
double readAngle(const TomlTable& table, const std::string& key,
                 std::optional<double> fallback = {});

/// The key `name`, which must not be empty.
std::string readName(const TomlTable& table);

/// What has no colour of its own takes these in turn.
Colour paletteColour(std::size_t turn);

/// Numbers the names of a scene in the order in which they are given.
class NameList {
 public:
  /// Fails at `table` if the name is taken.
  std::size_t add(const TomlTable& table, const std::string& name);

  /// Fails at `key` if there is no such name, and suggests the nearest.
  std::size_t find(const TomlTable& table, const std::string& key, const std::string& name) const;
  std::size_t find(const TomlTable& table, const std::string& key) const {
    return find(table, key, table.text(key));
  }

 private:
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace tumble
