#include "grader/authoring/updates/journal.hpp"

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* absentFile = "-";

/// A line of a plan: the hashes of a file before and after, and its path.
struct PlannedStep {
  std::string before, after, path;
};

std::string stateOfFile(const fs::path& file) {
  return is_regular_file(file) ? kitHash(readFile(file)) : absentFile;
}

std::vector<PlannedStep> readPlan(const fs::path& folder) {
  std::vector<PlannedStep> steps;
  for (const std::string& line : split(readFile(folder / "plan"), '\n')) {
    const std::vector<std::string> words = split(line, '\t');
    steps.push_back({words.at(0), words.at(1), words.at(2)});
  }
  return steps;
}

bool goesIntoProgram(const FileChange& change) {
  const std::string& path = change.path;
  return !path.starts_with("student/") &&
         (path.ends_with("pp") || path.ends_with(".cmake") || path.ends_with("CMakeLists.txt"));
}

void takeStep(const PlannedStep& step, const fs::path& staged, const fs::path& kit) {
  fs::path file = kit / step.path;
  const bool isAsPlanned = stateOfFile(file) == step.before;
  if (step.after != absentFile) {
    if (!exists(staged)) return;
    // The student may have gone on working since the change was cut off.
    if (!isAsPlanned) file += ".new";
    fs::create_directories(file.parent_path());
    fs::rename(staged, file);
  } else if (isAsPlanned) {
    // With it go the folders that it leaves empty.
    std::error_code notEmpty;
    for (fs::path path = step.path; !path.empty() && fs::remove(kit / path, notEmpty);) {
      path = path.parent_path();
    }
  }
}

}  // namespace

fs::path rebuildNotice(const fs::path& kit) {
  return kit / ".update/rebuild";
}

void changeKit(const fs::path& kit, const std::vector<FileChange>& changes) {
  const fs::path draft = kit / ".update/draft";
  fs::remove_all(draft);
  std::string plan;
  for (const auto& [path, content] : changes) {
    const std::string before = stateOfFile(kit / path);
    plan += join({before, content ? kitHash(*content) : absentFile, path}, "\t") + "\n";
    if (before != absentFile) writeFile(draft / "old" / path, readFile(kit / path));
    if (content) writeScriptOrFile(draft / "new" / path, *content);
  }
  writeFile(draft / "plan", plan);
  if (std::ranges::any_of(changes, goesIntoProgram)) writeFile(rebuildNotice(kit), "");
  fs::rename(draft, kit / ".update/pending");
  finishChange(kit);
}

void finishChange(const fs::path& kit) {
  const fs::path pending = kit / ".update/pending";
  if (!exists(pending)) return;
  for (const PlannedStep& step : readPlan(pending))
    takeStep(step, pending / "new" / step.path, kit);
  fs::remove_all(kit / ".update/last");
  fs::rename(pending, kit / ".update/last");
}

std::vector<FileChange> undoingChanges(const fs::path& kit, std::vector<std::string>& edited) {
  const fs::path last = kit / ".update/last";
  if (!exists(last / "plan")) throw InputError(kit.string() + ": there is no update to undo");
  std::vector<FileChange> changes;
  for (const auto& [before, after, path] : readPlan(last)) {
    if (stateOfFile(kit / path) != after) {
      if (exists(kit / path)) edited.push_back(path);
    } else {
      changes.push_back({path, {}});
      if (before != absentFile) changes.back().content = readFile(last / "old" / path);
    }
  }
  return changes;
}

}  // namespace tumble
