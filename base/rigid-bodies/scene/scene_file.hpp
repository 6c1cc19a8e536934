// Reads a scene from TOML. docs/scenes.md lists the keys.
#pragma once

#include "base/input/toml_table.hpp"
#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {

/// Throws InputError with the file, the line and the cause.
Scene readScene(const TomlTable& file);

}  // namespace tumble::rigid
