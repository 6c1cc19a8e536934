// A scene of particles from its TOML file. The handout describes the keys.
#pragma once

#include "base/input/toml_table.hpp"
#include "base/particles/scene/scene.hpp"

namespace tumble::particles {

/// Throws InputError.
Scene readScene(const TomlTable& file);

}  // namespace tumble::particles
