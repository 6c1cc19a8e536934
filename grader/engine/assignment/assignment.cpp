#include "grader/engine/assignment/assignment.hpp"

#include <algorithm>

#include "grader/engine/assignment/tailoring.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

Task readTask(const TomlTable& table, const Assignment& assignment) {
  table.allowOnly({"id", "title", "file", "section", "needs", "no_stub", "either", "shows"});
  Task task{
      table.text("id"), table.text("title"), table.text("file", ""), table.text("section"), {}};
  task.noStub = table.flag("no_stub", false);
  for (const std::string& id : table.texts("needs")) {
    const Task* earlier = assignment.findTask(id);
    if (earlier == nullptr) table.fail("needs", fmt::format("'{}' is not an earlier task", id));
    task.needs.insert(id);
    task.needs.insert(earlier->needs.begin(), earlier->needs.end());
  }
  task.either = table.flag("either", false);
  task.shows = table.texts("shows");
  for (const std::string& id : task.shows) {
    if (!task.needs.contains(id)) table.fail("shows", fmt::format("it does not need '{}'", id));
  }
  return task;
}

/// The file of student/ or else of reference/ that defines the hook.
std::string fileDefining(const std::string& hook, const Assignment& assignment) {
  for (const char* folder : {"student", "reference"}) {
    std::error_code absent;
    for (const auto& entry :
         fs::directory_iterator(assignment.root / folder / assignment.name, absent)) {
      if (entry.path().extension() != ".cpp") continue;
      if (std::ranges::count(functionsIn(readFile(entry)), hook, &FunctionText::name) > 0)
        return entry.path().filename();
    }
  }
  return lowerCase(hook) + ".cpp";
}

/// A task that only hooks.hpp names takes its section and title from its heading in the handout,
/// "### 1.4 Title: `part.task`", and goes after the other tasks of its part that have a stub.
void addTaskOf(const std::string& hook, const std::string& id, Assignment& assignment) {
  if (std::ranges::count(assignment.parts, partOf(id), &Part::id) == 0) {
    throw InputError(
        "base/{}/hooks.hpp: {} is for the task '{}', but assignment.toml has no part '{}'",
        assignment.name, hook, id, partOf(id));
  }
  Task task{id, hook, fileDefining(hook, assignment), "N.N", {}};
  const fs::path handout = assignment.root / "docs/handouts" / (assignment.name + ".md");
  for (const std::string& line : split(exists(handout) ? readFile(handout) : "", '\n')) {
    if (!line.starts_with("### ") || !line.ends_with("`" + id + "`")) continue;
    task.section = split(line, ' ')[1];
    const std::size_t start = line.find(' ', 4) + 1;
    if (contains(line, ": `")) task.title = line.substr(start, line.rfind(": `") - start);
  }
  std::vector<Task>& tasks = assignment.tasks;
  const auto inItsPart = [&](const Task& other) { return partOf(other.id) == partOf(id); };
  const auto last = std::find_if(tasks.rbegin(), tasks.rend(), inItsPart);
  auto place = last == tasks.rend() ? tasks.end() : last.base();
  while (place != tasks.begin() && inItsPart(place[-1]) && place[-1].isDemonstration()) --place;
  tasks.insert(place, task);
}

/// A fallback names its task. One that does the work itself belongs to the file that is given.
void readHooks(Assignment& assignment) {
  const std::string fallbacks = readFile(loadAssignmentCode(assignment.name).fallbacks);
  for (const FunctionText& function : functionsIn(fallbacks)) {
    Hook hook{function.name, assignment.given.empty() ? "" : assignment.given[0], function.body};
    const std::vector<std::string> pieces = split(function.body, '"');
    const bool isStub = pieces.size() == 3 && pieces[0] == "notAttempted(";
    if (isStub && !assignment.findTask(pieces[1])) addTaskOf(hook.name, pieces[1], assignment);
    for (const Task& task : assignment.tasks) {
      if (contains(function.body, '"' + task.id + '"')) hook.file = task.file;
    }
    assignment.hooks.push_back(hook);
  }
}

}  // namespace

std::vector<std::string> Assignment::names() {
  std::set<std::string> names;
  for (const std::filesystem::path& folder : sourceFolders()) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "grader", absent)) {
      if (exists(entry.path() / "assignment.toml", absent)) names.insert(entry.path().filename());
    }
  }
  return {names.begin(), names.end()};
}

std::filesystem::path Assignment::rootOf(const std::string& name) {
  for (const std::filesystem::path& folder : sourceFolders()) {
    std::error_code absent;
    if (exists(folder / "grader" / name / "assignment.toml", absent)) return folder;
  }
  return sourceFolder();
}

std::string Assignment::unknown(const std::string& name) {
  std::string text =
      fmt::format("unknown assignment '{}'; the choices are: {}", name, join(names(), ", "));
  if (!exists(sourceFolder() / "cmake/outside")) return text;
  return text + ". For one of your own, set TUMBLE_PATH to the folder that `tumble new` made";
}

Assignment Assignment::load(const std::string& name) {
  if (std::ranges::count(names(), name) == 0) throw InputError(unknown(name));
  Assignment assignment;
  assignment.name = name;
  assignment.root = rootOf(name);
  const TomlTable file = TomlTable::readFile(assignment.graderFolder() / "assignment.toml");
  file.allowOnly({"title", "given", "scene_guide", "quick_steps", "part", "task", "video",
                  "ask_for_report", "ask_for_videos"});
  assignment.title = file.text("title");
  assignment.given = file.texts("given");
  assignment.sceneGuide = file.text("scene_guide", "docs/handouts/" + name + ".md");
  for (const TomlTable& table : file.tables("part")) {
    table.allowOnly({"id", "title", "required", "on_request"});
    assignment.parts.push_back({table.text("id"), table.text("title"),
                                table.flag("required", false), table.flag("on_request", false)});
  }
  for (const TomlTable& table : file.tables("task")) {
    assignment.tasks.push_back(readTask(table, assignment));
  }
  readHooks(assignment);
  assignment.quickSteps = file.flag("quick_steps", false);
  readHandInKeys(file, assignment);
  const TomlTable hints = TomlTable::readFile(assignment.graderFolder() / "hints.toml");
  for (const std::string& cause : hints.keys()) assignment.hints[cause] = hints.text(cause);
  tailor(assignment);
  if (assignment.videos.empty()) assignment.asksForVideos = false;
  return assignment;
}

bool Assignment::sets(const std::string& id) const {
  return std::ranges::count(leftOut, partOf(id)) + std::ranges::count(unasked, partOf(id)) == 0;
}

std::vector<fs::path> Assignment::sceneFolders() const {
  if (courseFolder.empty()) return {root / "videos" / name};
  return {courseFolder / "videos", root / "videos" / name};
}

fs::path Assignment::sceneFile(const std::string& scene) const {
  const std::vector<fs::path> folders = sceneFolders();
  const std::string file = scene + ".toml";
  return (exists(folders.front() / file) ? folders.front() : folders.back()) / file;
}

const Task* Assignment::findTask(const std::string& id) const {
  const auto found = std::ranges::find(tasks, id, &Task::id);
  return found == tasks.end() ? nullptr : &*found;
}

const Task& Assignment::taskOf(const std::string& checkId) const {
  const Task* task = findTask(checkId.substr(0, checkId.rfind('.')));
  if (task == nullptr) throw std::logic_error("the check " + checkId + " belongs to no task");
  return *task;
}

const Hook* Assignment::findHook(const std::string& function) const {
  const auto found = std::ranges::find(hooks, function, &Hook::name);
  return found == hooks.end() ? nullptr : &*found;
}

const Task* Assignment::ownerOf(const std::string& file) const {
  const auto found = std::ranges::find(tasks, file, &Task::file);
  return found == tasks.end() ? nullptr : &*found;
}

std::string checkKey(const std::string& name) {
  std::string key = lowerCase(name);
  std::erase_if(key, [](char letter) { return letter == '.' || letter == '-' || letter == '_'; });
  return key;
}

}  // namespace tumble
