#include "grader/authoring/kit/kit.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "base/input/toml_table.hpp"
#include "grader/authoring/kit/handout.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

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

/// The files of Tumble that contents.toml lets into a kit. Links are not followed.
FileTree allowedFiles(const Assignment& assignment) {
  const TomlTable list = TomlTable::readFile(sourceFolder() / "grader/authoring/kit/contents.toml");
  list.allowOnly({"files", "code"});
  FileTree files;
  const auto add = [&](const std::string& pattern) {
    const fs::path root = contains(pattern, "@") ? assignment.root : sourceFolder();
    addMatches(root, withReplaced(pattern, "@", assignment.name), files);
  };
  for (const std::string& pattern : list.texts("files")) add(pattern);
  addMatches(assignment.root, withReplaced(assignment.sceneGuide, "@", assignment.name), files);
  for (const std::string& folder : list.texts("code")) {
    for (const char* name : {"/*.cpp", "/*.hpp", "/CMakeLists.txt"}) add(folder + name);
  }
  return files;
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

void requireVisibleChecks(const Assignment& assignment, const Rubric& rubric) {
  for (const RubricItem& item : rubric.items) {
    if (item.hidden || !findCheck(assignment.name, item.check)->isInHiddenFolder) continue;
    throw InputError(fmt::format(
        "rubric.toml: \"{}\" is under [visible], but its source is in grader/{}/hidden, "
        "which no kit has. List it under [hidden].",
        item.check, assignment.name));
  }
}

/// Written from the numbers, so that an instructor's comments stay private.
std::string rubricForStudents(const Rubric& rubric) {
  std::string text = fmt::format(
      "# The points of each check. Grading uses the course's own copy of this file.\n"
      "cap = {}\n\n[limits]\ncheck_cpu_seconds = {}\nmotion_cpu_seconds = {}\n"
      "video_cpu_seconds = {}\nmegabytes = {}\n",
      rubric.cap, rubric.checkCpuSeconds, rubric.motionCpuSeconds, rubric.videoCpuSeconds,
      rubric.megabytes);
  for (const bool hidden : {false, true}) {
    text += hidden ? "\n[hidden]\n" : "\n[visible]\n";
    for (const RubricItem& item : rubric.items) {
      if (item.hidden == hidden) text += fmt::format("\"{}\" = {}\n", item.check, item.points);
    }
  }
  return text;
}

void addOwnFiles(FileTree& kit, const Assignment& assignment, const Rubric& rubric) {
  std::vector<std::string> checks;
  for (const RubricItem& item : rubric.items) {
    if (!item.hidden) checks.push_back(item.check);
  }
  const PageFields fields{{"assignment", assignment.name},
                          {"title", assignment.title},
                          {"sceneGuide", assignment.sceneGuide},
                          {"firstPart", assignment.parts.front().id},
                          {"checks", join(checks, "\n    ")},
                          {"firstCheck", rubric.items.front().check},
                          {"firstFile", assignment.tasks.front().file}};
  for (const std::string path :
       {"README.md", "cmake/kit.cmake", ".vscode/launch.json", ".vscode/settings.json"}) {
    kit[path] = fillTemplate(kitTemplate(fs::path(path).filename()), fields);
  }
}

}  // namespace

FileTree assembleKit(const Assignment& assignment, const Rubric& rubric) {
  FileTree kit = allowedFiles(assignment);
  addStubs(assignment, kit);
  requireVisibleChecks(assignment, rubric);

  // A grader tells a student of any file that differs from its own, so an equal rubric stays as is.
  std::string& rubricText = kit.at(fmt::format("grader/{}/rubric.toml", assignment.name));
  if (hashOf({rubricText}) != rubric.hash) rubricText = rubricForStudents(rubric);

  std::string& handout = kit.at(fmt::format("docs/handouts/{}.md", assignment.name));
  handout = handoutWithPoints(handout, assignment, rubric);
  addOwnFiles(kit, assignment, rubric);
  addWebPages(kit);
  return kit;
}

}  // namespace tumble
