// A scene of ragdolls from its TOML file. The handout describes the keys.
#pragma once

#include "base/input/toml_table.hpp"
#include "base/ragdoll/scene/scene.hpp"

namespace tumble::ragdoll {

/// Throws InputError.
Scene readScene(const TomlTable& file);

}  // namespace tumble::ragdoll
