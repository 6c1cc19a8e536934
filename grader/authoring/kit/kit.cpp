#include "grader/authoring/kit/kit.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/input/toml_table.hpp"
#include "grader/authoring/kit/handout_text.hpp"
#include "grader/authoring/kit/web_pages.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/engine/assignment/tailoring.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/scenes/playback.hpp"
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
    if (task.isDemonstration() || !assignment.sets(task.id)) continue;
    const fs::path path = fs::path("student") / assignment.name / task.file;
    files[path] = readFile(assignment.root / path);
    if (holdsStub(files[path]) || std::ranges::count(assignment.given, task.file) > 0) continue;
    throw InputError("{}: this stub is filled in, so a kit would give {} away",
                     (assignment.root / path).string(), task.id);
  }
}

void requireOwnScene(const fs::path& file, const Assignment& assignment) {
  const TomlTable scene = TomlTable::readFile(file);
  scene.require(assignmentOfScene(scene) == assignment.name, "assignment",
                "this scene needs the line: assignment = \"{}\"", assignment.name);
  openScene(scene);
}

/// Of the course folder, only what is named here reaches students.
void addCourseFiles(const Assignment& assignment, FileTree& kit) {
  if (assignment.courseFolder.empty()) return;
  const fs::path course = builtInCourse;
  for (const auto& [path, content] : publicSettings(assignment)) kit[course / path] = content;
  const auto add = [&](const std::string& pattern, const fs::path& folder) {
    FileTree found;
    addMatches(assignment.courseFolder, pattern, found);
    for (const auto& [path, content] : found) kit[folder / fs::path(path).filename()] = content;
  };
  for (const char* code : {"checks/*.cpp", "checks/*.hpp"})
    add(code, course / assignment.name / "checks");
  const fs::path scenes = fs::path("videos") / assignment.name;
  add("videos/*.toml", scenes);
  for (const std::string& ending : sceneFileEndings) add("videos/*" + ending, scenes);
  for (const RequiredVideo& video : assignment.videos) {
    // A slip in a scene should show now, and not in each student's kit.
    if (video.isCourses) requireOwnScene(assignment.sceneFile(video.scene), assignment);
  }
}

/// A scene goes with the files that share its name. A part on request has its checks in files that
/// start with its name, so that no other kit has to compile them.
void removeWhatIsNotSet(const Assignment& assignment, FileTree& kit) {
  const auto remove = [&](const std::string& start) {
    std::erase_if(kit, [&](const auto& file) { return file.first.starts_with(start); });
  };
  for (const std::string& part : assignment.unasked)
    remove(fmt::format("grader/{}/checks/{}_", assignment.name, part));
  for (const RequiredVideo& video : assignment.videos) {
    if (assignment.sets(video.part) || video.isCourses) continue;
    remove(fmt::format("videos/{}/{}.", assignment.name, video.scene));
  }
}

void addManifest(FileTree& kit, const Assignment& assignment) {
  KitManifest manifest{assignment.name, assignment.fixes.size() + 1, assignment.fixes};
  for (const auto& [path, content] : kit) manifest.hashes.emplace(path, kitHash(content));
  kit[manifestPath] = manifest.toml();
}

void requireVisibleChecks(const Assignment& assignment, const Rubric& rubric) {
  for (const RubricItem& item : rubric.items) {
    if (item.hidden || !findCheck(assignment.name, item.check)->isInHiddenFolder) continue;
    throw InputError(
        "rubric.toml: \"{}\" is under [visible], but its source is in {}/hidden, "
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
                          {"title", assignment.fullTitle()},
                          {"asksForReport", assignment.asksForReport},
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

/// Gives the handout its points, and makes the web pages.
void finishDocs(FileTree& kit, const Assignment& assignment, const Rubric& rubric,
                const Course& course) {
  const auto handout = kit.find(fmt::format("docs/handouts/{}.md", assignment.name));
  if (handout == kit.end()) throw InputError("there is no docs/handouts/{}.md", assignment.name);
  handout->second = courseHandout(handout->second, assignment, rubric, course);
  addWebPages(kit);
}

}  // namespace

FileTree assembleKit(const Assignment& assignment, const Rubric& rubric, const Course& course) {
  FileTree kit = allowedFiles(assignment);
  addStubs(assignment, kit);
  removeWhatIsNotSet(assignment, kit);
  addCourseFiles(assignment, kit);
  requireVisibleChecks(assignment, rubric);

  // A grader tells a student of any file that differs from its own, so an equal rubric stays as is.
  std::string& rubricText = kit.at(fmt::format("grader/{}/rubric.toml", assignment.name));
  if (hashOf({rubricText}) != rubric.hash || !assignment.leftOut.empty())
    rubricText = rubricForStudents(rubric);

  addOwnFiles(kit, assignment, rubric);
  finishDocs(kit, assignment, rubric, course);
  addManifest(kit, assignment);
  return kit;
}

FileTree assembleDocs(const Assignment& assignment, const Rubric& rubric, const Course& course) {
  FileTree docs = allowedFiles(assignment);
  std::erase_if(docs, [](const auto& file) { return !file.first.starts_with("docs/"); });
  finishDocs(docs, assignment, rubric, course);
  return docs;
}

}  // namespace tumble
