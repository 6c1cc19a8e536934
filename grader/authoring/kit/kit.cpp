#include "grader/authoring/kit/kit.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/input/toml_table.hpp"
#include "grader/authoring/kit/web_pages.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/marks/result.hpp"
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
    throw InputError("{}: this stub is filled in, so a kit would give {} away",
                     (assignment.root / path).string(), task.id);
  }
}

void requireVisibleChecks(const Assignment& assignment, const Rubric& rubric) {
  for (const RubricItem& item : rubric.items) {
    if (item.hidden || !findCheck(assignment.name, item.check)->isInHiddenFolder) continue;
    throw InputError(
        "rubric.toml: \"{}\" is under [visible], but its source is in grader/{}/hidden, "
        "which no kit has. List it under [hidden].",
        item.check, assignment.name);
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
                          {"isBuiltIn", assignment.root == sourceFolder() ? "ON" : "OFF"},
                          {"sceneGuide", assignment.sceneGuide},
                          {"firstPart", assignment.parts.front().id},
                          {"checks", join(checks, "\n    ")},
                          {"firstCheck", rubric.items.front().check},
                          {"firstFile", assignment.tasks.front().file}};
  for (const std::string path :
       {"README.md", "handout.html", "environment.yml", "cmake/kit.cmake", ".vscode/launch.json",
        ".vscode/settings.json", ".devcontainer/devcontainer.json", ".devcontainer/Dockerfile"}) {
    kit[path] = fillTemplate(kitTemplate(fs::path(path).filename()), fields);
  }
  // conda-forge has no Mustache, so this machine's copy of its one header goes along.
  const std::string mustache = "kainjow/mustache.hpp";
  kit["grader/libraries/" + mustache] = readFile(fs::path(TUMBLE_MUSTACHE_FOLDER) / mustache);
}

bool belongsTo(const RubricItem& item, const std::string& id) {
  return (item.check + ".").starts_with(id + ".");
}

double rubricValue(const std::string& tag, const Rubric& rubric) {
  if (tag == "cap") return rubric.cap;
  if (tag == "check_cpu_seconds") return rubric.checkCpuSeconds;
  if (tag == "motion_cpu_seconds") return rubric.motionCpuSeconds;
  double points = 0;
  for (const RubricItem& item : rubric.items) points += belongsTo(item, tag) ? item.points : 0;
  return points;
}

std::string withTaggedNumbers(std::string text, const Rubric& rubric) {
  for (std::size_t open = 0; (open = text.find("<!--")) != std::string::npos;) {
    const std::size_t close = text.find("-->", open);
    const std::size_t number = text.find_last_not_of("0123456789.", open - 1) + 1;
    if (close == std::string::npos) break;
    const std::string tag = text.substr(open + 4, close - open - 4);
    // Any other comment is the author's own, and is dropped.
    const bool isTag = number < open && !contains(tag, " ");
    const std::size_t start = isTag ? number : open;
    text.replace(start, close + 3 - start, isTag ? showPoints(rubricValue(tag, rubric)) : "");
  }
  return text;
}

std::string taskSummary(const Task& task, const Rubric& rubric) {
  std::vector<std::string> checks;
  for (const RubricItem& item : rubric.items) {
    if (!belongsTo(item, task.id)) continue;
    checks.push_back(fmt::format("`{}` {}{}", item.check.substr(task.id.size() + 1),
                                 showPoints(item.points), item.hidden ? " (hidden)" : ""));
  }
  const double points = rubricValue(task.id, rubric);
  return fmt::format("> **{} point{}**{}. Checks: {}.\n", showPoints(points),
                     points == 1 ? "" : "s",
                     task.isDemonstration() ? "" : fmt::format(", in `{}`", task.file),
                     checks.empty() ? "none" : join(checks, ", "));
}

/// Under each heading that ends in a task's id go its file, its points and its checks. A number
/// that is tagged, as in `60<!--base-->`, becomes the rubric's: the tag is a part, a task, a check,
/// "cap" or one of the limits on time. Throws InputError if a task has no heading.
std::string handoutWithPoints(const std::string& markdown, const Assignment& assignment,
                              const Rubric& rubric) {
  std::string text = withTaggedNumbers(markdown, rubric);
  for (const Task& task : assignment.tasks) {
    const std::string titled = fmt::format("### {} {}: `{}`", task.section, task.title, task.id);
    const std::string heading =
        contains(text, titled) ? titled : fmt::format("### {} `{}`", task.section, task.id);
    const std::size_t at = text.find(heading + "\n");
    if (at == std::string::npos) {
      throw InputError("docs/handouts/{}.md: there is no heading '{}'", assignment.name, heading);
    }
    text.replace(at, heading.size() + 1, titled + "\n\n" + taskSummary(task, rubric));
  }
  return text;
}

/// Gives the handout its points, and makes the web pages.
void finishDocs(FileTree& kit, const Assignment& assignment, const Rubric& rubric) {
  const auto handout = kit.find(fmt::format("docs/handouts/{}.md", assignment.name));
  if (handout == kit.end()) throw InputError("there is no docs/handouts/{}.md", assignment.name);
  handout->second = handoutWithPoints(handout->second, assignment, rubric);
  addWebPages(kit);
}

}  // namespace

FileTree assembleKit(const Assignment& assignment, const Rubric& rubric) {
  FileTree kit = allowedFiles(assignment);
  addStubs(assignment, kit);
  requireVisibleChecks(assignment, rubric);

  // A grader tells a student of any file that differs from its own, so an equal rubric stays as is.
  std::string& rubricText = kit.at(fmt::format("grader/{}/rubric.toml", assignment.name));
  if (hashOf({rubricText}) != rubric.hash) rubricText = rubricForStudents(rubric);

  addOwnFiles(kit, assignment, rubric);
  finishDocs(kit, assignment, rubric);
  return kit;
}

FileTree assembleDocs(const Assignment& assignment, const Rubric& rubric) {
  FileTree docs = allowedFiles(assignment);
  std::erase_if(docs, [](const auto& file) { return !file.first.starts_with("docs/"); });
  finishDocs(docs, assignment, rubric);
  return docs;
}

}  // namespace tumble
