// A scene of chains from its TOML file. The handout describes the keys.
#pragma once

#include "base/ik/scene/scene.hpp"
#include "base/input/toml_table.hpp"

namespace tumble::ik {

/// Throws InputError.
Scene readScene(const TomlTable& file);

}  // namespace tumble::ik
