// Tells the files that came with the kit from those that a student made.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace tumble {

/// Our own file that a submitted path ends in: "hw/base/physics/draw.cpp" gives our base/physics/
/// draw.cpp. The longest match wins.
std::optional<std::filesystem::path> kitOriginal(const std::string& path);

/// A video or PDF of ours, such as one of the gallery.
bool isKitMedia(const std::string& path, std::uint64_t size);

/// Equal but for line endings and a byte order mark.
bool sameText(std::string a, std::string b);

}  // namespace tumble
