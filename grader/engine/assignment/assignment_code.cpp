#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <mutex>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

void runCmake(const std::string& name, std::vector<std::string> words) {
  words.insert(words.begin(), "cmake");
  const Finished result = run({words});
  if (result.exitCode == 0) return;
  // The compiler's command line and the list of what went well only bury the error.
  std::vector<std::string> lines = split(result.output, '\n');
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with('[') || line.starts_with("-- ") || contains(line, " -std=");
  });
  throw InputError("the assignment {} does not build:\n{}", name,
                   shortened(join(lines, "\n"), 4000));
}

void configure(const std::string& name, const fs::path& root, const fs::path& build) {
  fmt::print(stderr,
             "Building the assignment {}. That takes a minute, but later only what has changed is "
             "built.\n",
             name);
  std::vector<std::string> words{"-S", sourceFolder() / "cmake/outside", "-B", build};
  words.insert(words.end(), {"-DASSIGNMENT=" + name, "-DASSIGNMENT_FOLDER=" + root.string(),
                             "-DCMAKE_CXX_COMPILER=" + findCompiler().string()});
  if (findProgram("ninja")) words.emplace_back("-GNinja");
  fs::remove(build / "CMakeCache.txt");
  runCmake(name, words);
}

/// Gives the folder that it is built in.
fs::path buildOutside(const std::string& name, const fs::path& root) {
  if (!findProgram("cmake")) {
    throw std::runtime_error(
        "an assignment of your own needs: sudo apt-get install cmake ninja-build libfmt-dev "
        "libgmock-dev");
  }
  // The headers of an installed Tumble keep their old dates, so an upgrade starts afresh.
  const auto installed = fs::last_write_time(libraryFolder() / "tumble-worker").time_since_epoch();
  fs::path build =
      cacheFolder() / "built" /
      hashOf({name, root, sourceFolder(), findCompiler(), fmt::to_string(installed.count())});
  fs::create_directories(build);
  const Descriptor lock(open((build / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  flock(lock.number(), LOCK_EX);
  if (!exists(build / "configured")) configure(name, root, build);
  writeFile(build / "configured", "");  // which also tells the cache that the folder is in use
  runCmake(name, {"--build", build, "--parallel", std::to_string(coreCount())});
  return build;
}

}  // namespace

AssignmentCode loadAssignmentCode(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, AssignmentCode> loaded;
  const std::lock_guard guard(mutex);
  if (loaded.contains(name)) return loaded.at(name);
  const fs::path root = Assignment::rootOf(name);
  const fs::path folder = root == sourceFolder() ? libraryFolder() : buildOutside(name, root);
  const AssignmentCode code{folder / fmt::format("lib{}-service.a", name),
                            folder / fmt::format("lib{}-checks.so", name),
                            folder / (name + "-fallbacks.txt")};
  if (dlopen(code.checks.c_str(), RTLD_NOW | RTLD_LOCAL) != nullptr) return loaded[name] = code;
  throw InputError(
      "the assignment {} does not load. Is a source file missing from a CMakeLists.txt?\n{}", name,
      dlerror());
}

}  // namespace tumble
