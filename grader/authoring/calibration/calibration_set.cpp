#include "grader/authoring/calibration/calibration_set.hpp"

#include <algorithm>
#include <cctype>

#include "base/input/toml_table.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

/// Each edit is a list of three: the file, the text to find, and the text to put in its place.
void applyEdits(const TomlTable& table, FileTree& files) {
  const std::vector<std::string> words = table.texts("edit");
  table.require(words.size() % 3 == 0, "edit",
                "'edit' takes a file, an old text and a new text for each edit");
  for (std::size_t i = 0; i < words.size(); i += 3) {
    const auto file = files.find(words[i]);
    const auto text =
        file == files.end() ? std::nullopt : edited(file->second, words[i + 1], words[i + 2]);
    if (!text) table.fail("edit", words[i] + " does not hold this exactly once: " + words[i + 1]);
    file->second = *text;
  }
}

KnownSolution readValid(const TomlTable& table, const Assignment& assignment) {
  table.allowOnly({"name", "folder", "with", "edit", "parts", "penalty"});
  const fs::path home = assignment.graderFolder() / "calibration";
  KnownSolution valid{table.text("name"), {}, table.texts("parts"), table.texts("penalty")};
  FileTree& files = valid.solution.files;
  files = readSourceTree(table.has("folder") ? home / table.text("folder")
                                             : assignment.referenceFolder());
  for (const std::string& alternative : table.texts("with")) {
    for (auto& [path, content] : readSourceTree(home / "alternatives" / alternative))
      files[path] = content;
  }
  applyEdits(table, files);
  if (valid.parts.empty()) {
    for (const Part& part : assignment.parts) valid.parts.push_back(part.id);
  }
  // A file goes back to its stub unless some task of an attempted part is written in it.
  std::set<std::string> kept;
  for (const Task& task : assignment.tasks) {
    if (std::ranges::count(valid.parts, partOf(task.id)) > 0) kept.insert(task.file);
  }
  std::erase_if(files, [&](const auto& file) {
    return isTaskFile(file.first, assignment) && !kept.contains(file.first);
  });
  return valid;
}

bool editsWhatIsNotSet(const TomlTable& table, const Assignment& assignment) {
  const std::vector<std::string> words = table.texts("edit");
  for (std::size_t i = 0; i < words.size(); i += 3) {
    const Task* task = assignment.ownerOf(words[i]);
    if (task != nullptr && !assignment.sets(task->id)) return true;
  }
  return false;
}

KnownSolution readMistake(const TomlTable& table, const CalibrationSet& set,
                          const Assignment& assignment) {
  table.allowOnly({"name", "task", "cause", "finding", "in", "edit"});
  KnownSolution mistake{.name = table.text("name"),
                        .task = table.text("task"),
                        .cause = table.text("cause", ""),
                        .finding = table.text("finding", "")};
  const KnownSolution* parent = set.findValid(table.text("in", set.valid.at(0).name));
  if (assignment.findTask(mistake.task) == nullptr) table.fail("task", "there is no such task");
  if (table.has("cause") && !assignment.hints.contains(mistake.cause))
    table.fail("cause", "hints.toml has no such cause");
  if (parent == nullptr) table.fail("in", "there is no such valid solution");
  mistake.solution = parent->solution;
  mistake.parts = parent->parts;
  mistake.penalty = parent->penalty;
  applyEdits(table, mistake.solution.files);
  if (mistake.solution.files == parent->solution.files) table.fail("edit", "this changes nothing");
  return mistake;
}

}  // namespace

CalibrationSet CalibrationSet::load(const Assignment& assignment) {
  const fs::path home = assignment.graderFolder() / "calibration";
  CalibrationSet set;
  const TomlTable solutions = TomlTable::readFile(home / "valid.toml");
  solutions.allowOnly({"valid"});
  for (const TomlTable& table : solutions.tables("valid")) {
    const auto isUnasked = [&](const std::string& part) {
      return std::ranges::count(assignment.unasked, part) > 0;
    };
    if (std::ranges::none_of(table.texts("parts"), isUnasked))
      set.valid.push_back(readValid(table, assignment));
  }

  std::set<std::string> names;
  for (const Part& part : assignment.parts) {
    const TomlTable file = TomlTable::readFile(home / "mistakes" / (part.id + ".toml"));
    file.allowOnly({"mistake"});
    for (const TomlTable& table : file.tables("mistake")) {
      if (editsWhatIsNotSet(table, assignment)) continue;
      set.mistakes.push_back(readMistake(table, set, assignment));
      table.require(names.insert(table.text("name")).second, "name", "this name is already taken");
    }
  }
  return set;
}

const KnownSolution* CalibrationSet::findValid(const std::string& name) const {
  const auto found = std::ranges::find(valid, name, &KnownSolution::name);
  return found == valid.end() ? nullptr : &*found;
}

std::optional<std::string> edited(const std::string& text, const std::string& before,
                                  const std::string& after) {
  const auto isSpace = [](char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; };
  std::string letters = text, wanted = before;
  std::erase_if(letters, isSpace);
  std::erase_if(wanted, isSpace);
  std::vector<std::size_t> places;  // of the letters in the text
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!isSpace(text[i])) places.push_back(i);
  }
  const std::size_t found = letters.find(wanted);
  if (wanted.empty() || found == std::string::npos || found != letters.rfind(wanted)) return {};
  return text.substr(0, places[found]) + after + text.substr(places[found + wanted.size() - 1] + 1);
}

}  // namespace tumble
