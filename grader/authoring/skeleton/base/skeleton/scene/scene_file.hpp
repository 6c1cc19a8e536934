// Reads a scene from its TOML file.
#pragma once

#include "base/input/toml_table.hpp"
#include "base/skeleton/scene/scene.hpp"

namespace tumble::exercise {

/// Throws InputError, with the file and the line.
Scene readScene(const TomlTable& file);

}  // namespace tumble::exercise
