#pragma once

#include <filesystem>
#include <vector>

namespace tumble {

/// The files and folders that a confined tool may read besides its own folder: what is lent to it,
/// $TUMBLE_READABLE, and the programs, libraries and headers of the system and of the tool's own
/// installation. Each exists, and is given without links.
std::vector<std::filesystem::path> readablePaths(const char* program);

}  // namespace tumble
