#include "grader/authoring/kit/allow_list.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "base/input/toml_table.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::vector<std::string> allowedPatterns(const TomlTable& list, const Assignment& assignment) {
  std::vector<std::string> patterns = list.texts("files");
  patterns.push_back(assignment.sceneGuide);
  for (const std::string& folder : list.texts("code")) {
    for (const char* name : {"/*.cpp", "/*.hpp", "/CMakeLists.txt"}) {
      patterns.push_back(folder + name);
    }
  }
  return patterns;
}

void addMatches(const fs::path& root, const fs::path& pattern, FileTree& files) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(root / pattern.parent_path(), absent)) {
    const fs::path name = entry.path().filename();
    if (fnmatch(pattern.filename().c_str(), name.c_str(), FNM_PERIOD) == 0 &&
        is_regular_file(entry.symlink_status())) {
      files[pattern.parent_path() / name] = readFile(entry.path());
    }
  }
}

/// Whoever tries the assignment out does so in student/, and may forget it.
void addStubs(const Assignment& assignment, FileTree& files) {
  for (const Task& task : assignment.tasks) {
    if (task.isDemonstration()) continue;
    const fs::path path = fs::path("student") / assignment.name / task.file;
    files[path] = readFile(assignment.root / path);
    if (holdsStub(files[path]) || std::ranges::count(assignment.given, task.file) > 0) continue;
    throw InputError(fmt::format("{}: this stub is filled in, so a kit would give {} away",
                                 (assignment.root / path).string(), task.id));
  }
}

}  // namespace

FileTree allowedFiles(const Assignment& assignment) {
  const TomlTable list = TomlTable::readFile(sourceFolder() / "grader/authoring/kit/contents.toml");
  list.allowOnly({"files", "code"});
  FileTree files;
  for (const std::string& pattern : allowedPatterns(list, assignment)) {
    const bool isOwn = contains(pattern, "@") || pattern == assignment.sceneGuide;
    addMatches(isOwn ? assignment.root : sourceFolder(), join(split(pattern, '@'), assignment.name),
               files);
  }
  addStubs(assignment, files);
  return files;
}

}  // namespace tumble
