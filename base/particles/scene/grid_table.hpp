// The tables of a scene that make many particles at once.
#pragma once

#include "base/input/outline_table.hpp"
#include "base/particles/scene/scene.hpp"

namespace tumble::particles {

enum class GridKind { Chain, Cloth, Jelly, Balls };

/// Adds the particles of one table, and their links and skin.
void readGrid(const TomlTable& table, GridKind kind, NameList& names, Scene& scene);

/// The keys `kind`, `firmness`, `stiffness` and `damping`.
Link readLinkKind(const TomlTable& table);

}  // namespace tumble::particles
