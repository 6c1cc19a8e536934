// The keys that say how a scene of any assignment is timed and shown.
#pragma once

#include "base/input/toml_table.hpp"
#include "base/physics/math.hpp"
#include "base/picture/animation.hpp"

namespace tumble {

/// Reads `dt`, `duration`, `speed`, `shutter` and `[camera]`. With no camera, it frames `subject`.
Staging readStaging(const TomlTable& scene, const Eigen::AlignedBox3d& subject);

Vec3 readVector(const TomlTable& table, const std::string& key);
Vec3 readVector(const TomlTable& table, const std::string& key, const Vec3& fallback);

/// Reads the key `colour`.
Colour readColour(const TomlTable& table, const Colour& fallback);

}  // namespace tumble
