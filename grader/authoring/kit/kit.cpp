#include "grader/authoring/kit/kit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/authoring/kit/allow_list.hpp"
#include "grader/authoring/kit/handout.hpp"
#include "grader/authoring/kit/templates.hpp"
#include "grader/authoring/kit/web_pages.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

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
  const TemplateValues values{{"assignment", assignment.name},
                              {"title", assignment.title},
                              {"sceneGuide", assignment.sceneGuide},
                              {"firstPart", assignment.parts.front().id},
                              {"checks", join(checks, "\n    ")},
                              {"firstCheck", rubric.items.front().check},
                              {"firstFile", assignment.tasks.front().file}};
  for (const std::string path :
       {"README.md", "cmake/kit.cmake", ".vscode/launch.json", ".vscode/settings.json"}) {
    kit[path] = fillKitTemplate(fs::path(path).filename(), values);
  }
}

}  // namespace

FileTree assembleKit(const Assignment& assignment, const Rubric& rubric) {
  FileTree kit = allowedFiles(assignment);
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

void writeKit(const FileTree& kit, const fs::path& folder) {
  writeNewFolder(kit, folder);
}

}  // namespace tumble
