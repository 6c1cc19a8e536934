#include "grader/system/installation.hpp"

#include <cstdlib>

#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <array>
#endif

namespace tumble {
namespace {

std::filesystem::path pathSetting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// With links resolved. Empty if the system does not tell.
std::filesystem::path ownProgram() {
  std::error_code unknown;
#ifdef __APPLE__
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data(), unknown);
#else
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
}

/// The PREFIX of PREFIX/bin/tumble, as cmake/install.cmake lays it out. Empty in a build folder.
const std::filesystem::path& installedPrefix() {
  static const std::filesystem::path prefix = [] {
    const std::filesystem::path above = ownProgram().parent_path().parent_path();
    std::error_code absent;
    return is_directory(above / "lib/tumble", absent) ? above : std::filesystem::path();
  }();
  return prefix;
}

}  // namespace

std::string tumbleVersion() {
  return TUMBLE_VERSION;
}

std::filesystem::path sourceFolder() {
  return installedPrefix().empty() ? TUMBLE_SOURCE_FOLDER : installedPrefix() / "share/tumble";
}

std::vector<std::filesystem::path> sourceFolders() {
  std::vector<std::filesystem::path> folders{sourceFolder()};
  for (const std::string& folder : split(pathSetting("TUMBLE_PATH").string(), ':')) {
    if (!folder.empty()) folders.push_back(std::filesystem::weakly_canonical(folder));
  }
  return folders;
}

std::filesystem::path findCompiler() {
  const std::string chosen = pathSetting("TUMBLE_CXX");
  const auto names =
      chosen.empty() ? std::vector<std::string>{"clang++", "g++"} : std::vector{chosen};
  for (const std::string& name : names) {
    if (const auto program = findProgram(name)) return *program;
  }
  throw std::runtime_error("no C++ compiler was found (" + join(names, " or ") + ")");
}

std::filesystem::path libraryFolder() {
  return installedPrefix().empty() ? TUMBLE_LIBRARY_FOLDER : installedPrefix() / "lib/tumble";
}

std::filesystem::path eigenFolder() {
  return TUMBLE_EIGEN_FOLDER;
}

std::filesystem::path katexFolder() {
  const std::filesystem::path chosen = pathSetting("TUMBLE_KATEX");
  return chosen.empty() ? "/usr/share/javascript/katex" : chosen;
}

std::filesystem::path cacheFolder() {
  if (!pathSetting("TUMBLE_CACHE").empty()) return absolute(pathSetting("TUMBLE_CACHE"));
  if (pathSetting("XDG_CACHE_HOME").is_absolute()) return pathSetting("XDG_CACHE_HOME") / "tumble";
  if (is_directory(pathSetting("HOME"))) return pathSetting("HOME") / ".cache" / "tumble";
  return libraryFolder() / "cache";
}

}  // namespace tumble
