// Reads a scene from TOML. docs/scenes.md lists the keys.
#pragma once

#include "base/rigid-bodies/scene/scene_builder.hpp"

namespace tumble::rigid {

/// As it is before its script runs. Throws InputError with the file, the line and the cause.
inline Scene readScene(const TomlTable& file) {
  return SceneBuilder(file).scene;
}

}  // namespace tumble::rigid
