#include "grader/system/installation.hpp"

#include <cstdlib>

namespace tumble {

std::string tumbleVersion() {
  return TUMBLE_VERSION;
}

std::filesystem::path sourceFolder() {
  return TUMBLE_SOURCE_FOLDER;
}

std::filesystem::path libraryFolder() {
  return TUMBLE_LIBRARY_FOLDER;
}

std::filesystem::path eigenFolder() {
  return TUMBLE_EIGEN_FOLDER;
}

std::filesystem::path cacheFolder() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (!setting("TUMBLE_CACHE").empty()) return absolute(setting("TUMBLE_CACHE"));
  if (setting("XDG_CACHE_HOME").is_absolute()) return setting("XDG_CACHE_HOME") / "tumble";
  if (is_directory(setting("HOME"))) return setting("HOME") / ".cache" / "tumble";
  return libraryFolder() / "cache";
}

}  // namespace tumble
