// What the name of a submitted file tells.
#pragma once

#include <filesystem>
#include <optional>

#include "grader/engine/compile/source_names.hpp"

namespace tumble {

/// Left by an archiver, an editor, a build or version control, at any level of the path.
bool isDebris(const std::string& path);

/// A source file, or an archive that may hold some.
bool mayBeCode(const std::string& path);

bool isReportFile(const std::string& path);
bool isVideoFile(const std::string& path);

/// A short name for one file or folder that any file system takes, and that is not hidden.
std::string safeName(const std::string& name);

/// Printable. A name that is not UTF-8 is taken to be in the code page of old zips.
std::string readableName(const std::string& name);

/// Our own file that a submitted path ends in: "hw/base/physics/draw.cpp" gives our base/physics/
/// draw.cpp. The longest match wins.
std::optional<std::filesystem::path> kitOriginal(const std::string& path);

}  // namespace tumble
