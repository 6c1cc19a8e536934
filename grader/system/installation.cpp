#include "grader/system/installation.hpp"

#include <cstdlib>

#include "grader/system/files.hpp"
#include "grader/system/host.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

fs::path pathSetting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The PREFIX of PREFIX/bin/tumble, as cmake/install.cmake lays it out. Empty in a build folder.
const fs::path& installedPrefix() {
  static const fs::path prefix = [] {
    const fs::path above = ownProgram().parent_path().parent_path();
    std::error_code absent;
    return is_directory(above / "lib/tumble", absent) ? above : fs::path();
  }();
  return prefix;
}

}  // namespace

std::string tumbleVersion() {
  return TUMBLE_VERSION;
}

fs::path sourceFolder() {
  return installedPrefix().empty() ? TUMBLE_SOURCE_FOLDER : installedPrefix() / "share/tumble";
}

std::vector<fs::path> sourceFolders() {
  std::vector<fs::path> folders{sourceFolder()};
  for (const std::string& folder : split(pathSetting("TUMBLE_PATH").string(), ':')) {
    if (!folder.empty()) folders.push_back(fs::weakly_canonical(folder));
  }
  return folders;
}

fs::path environmentFolder() {
  return TUMBLE_ENVIRONMENT;
}

void useOwnEnvironment() {
  if (environmentFolder().empty()) return;
  const std::string path = (environmentFolder() / "bin:").string() + pathSetting("PATH").string();
  setenv("PATH", path.c_str(), 1);
}

fs::path sdkFolder() {
  return TUMBLE_SDK;
}

std::string libraryPath() {
  // A relative entry would be taken from the folder that holds a student's files.
  std::vector<std::string> folders = split(pathSetting("LD_LIBRARY_PATH").string(), ':');
  std::erase_if(folders, [](const std::string& folder) { return !folder.starts_with('/'); });
  return join(folders, ":");
}

fs::path findCompiler() {
  const std::string chosen = pathSetting("TUMBLE_CXX");
  const auto names =
      chosen.empty() ? std::vector<std::string>{"clang++", "g++"} : std::vector{chosen};
  for (const std::string& name : names) {
    if (const auto program = findProgram(name)) return *program;
  }
  throw std::runtime_error("no C++ compiler was found (" + join(names, " or ") + ")");
}

fs::path libraryFolder() {
  return installedPrefix().empty() ? TUMBLE_LIBRARY_FOLDER : installedPrefix() / "lib/tumble";
}

fs::path eigenFolder() {
  return TUMBLE_EIGEN_FOLDER;
}

fs::path katexFolder() {
  const fs::path chosen = pathSetting("TUMBLE_KATEX");
  return chosen.empty() ? "/usr/share/javascript/katex" : chosen;
}

fs::path cacheFolder() {
  if (!pathSetting("TUMBLE_CACHE").empty()) return absolute(pathSetting("TUMBLE_CACHE"));
  if (pathSetting("XDG_CACHE_HOME").is_absolute()) return pathSetting("XDG_CACHE_HOME") / "tumble";
  if (is_directory(pathSetting("HOME"))) return pathSetting("HOME") / ".cache" / "tumble";
  return libraryFolder() / "cache";
}

}  // namespace tumble
