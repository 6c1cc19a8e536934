#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <mutex>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/tailoring.hpp"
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
  throw InputError("{} does not build:\n{}", name, shortened(join(lines, "\n"), 4000));
}

void configure(const std::string& name, const std::vector<std::string>& settings,
               const fs::path& build) {
  fmt::print(stderr,
             "Building {}. That takes up to a minute, but later only what has changed is built.\n",
             name);
  std::vector<std::string> words{"-S", sourceFolder() / "cmake/outside", "-B", build,
                                 "-DCMAKE_CXX_COMPILER=" + findCompiler().string()};
  words.insert(words.end(), settings.begin(), settings.end());
  if (findProgram("ninja")) words.emplace_back("-GNinja");
  fs::remove(build / "CMakeCache.txt");
  runCmake(name, words);
}

/// Gives the folder that it is built in. `name` says what it is, for messages.
fs::path buildOutside(const std::string& name, const std::vector<std::string>& settings) {
  if (!findProgram("cmake")) {
    throw std::runtime_error(name +
                             " needs: sudo apt-get install cmake ninja-build libfmt-dev "
                             "libgmock-dev");
  }
  // The headers of an installed Tumble keep their old dates, so an upgrade starts afresh.
  const auto installed = fs::last_write_time(libraryFolder() / "tumble-worker").time_since_epoch();
  fs::path build =
      cacheFolder() / "built" /
      hashOf({hashOf(settings), sourceFolder(), findCompiler(), fmt::to_string(installed.count())});
  fs::create_directories(build);
  const Descriptor lock(open((build / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  flock(lock.number(), LOCK_EX);
  if (!exists(build / "configured")) configure(name, settings, build);
  writeFile(build / "configured", "");  // which also tells the cache that the folder is in use
  runCmake(name, {"--build", build, "--parallel", std::to_string(coreCount())});
  return build;
}

bool hasChecks(const fs::path& course) {
  for (const char* folder : {"checks", "hidden"}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(course / folder, absent)) {
      if (entry.path().extension() == ".cpp") return true;
    }
  }
  return false;
}

void loadChecks(const std::string& name, const fs::path& library) {
  if (dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL) != nullptr) return;
  throw InputError("{} does not load. Is a source file missing from a CMakeLists.txt?\n{}", name,
                   dlerror());
}

}  // namespace

AssignmentCode loadAssignmentCode(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, AssignmentCode> loaded;
  const std::lock_guard guard(mutex);
  if (loaded.contains(name)) return loaded.at(name);
  const fs::path root = Assignment::rootOf(name);
  const std::string title = "the assignment " + name;
  std::vector<std::string> settings{"-DASSIGNMENT=" + name, "-DASSIGNMENT_FOLDER=" + root.string()};
  const fs::path folder = root == sourceFolder() ? libraryFolder() : buildOutside(title, settings);
  AssignmentCode code{folder / fmt::format("lib{}-service.a", name),
                      folder / fmt::format("lib{}-checks.so", name),
                      folder / (name + "-fallbacks.txt")};
  loadChecks(title, code.checks);
  if (const fs::path course = followedFolder(name); !course.empty() && hasChecks(course)) {
    const std::string ownTitle = "the code of the course's checks";
    settings.insert(settings.end(), {"-DCOURSE_FOLDER=" + course.string(),
                                     "-DOTHER_CHECKS=" + code.checks.string()});
    code.courseChecks = buildOutside(ownTitle, settings) / "libcourse-checks.so";
    loadChecks(ownTitle, code.courseChecks);
  }
  return loaded[name] = code;
}

}  // namespace tumble
