// Changes many files of a kit as one step. All is first written to the kit's .update/ folder, so a
// change that is cut off has either not begun, or can be finished.
#pragma once

#include <optional>
#include <vector>

#include "grader/system/files.hpp"

namespace tumble {

struct FileChange {
  std::string path;
  std::optional<std::string> content;  ///< none to remove it
};

/// Keeps the files that it replaces, for `undoingChanges`.
void changeKit(const fs::path& kit, const std::vector<FileChange>& changes);

/// Finishes a change that was cut off, if there is one.
void finishChange(const fs::path& kit);

/// What takes back the last change. A file that was edited since then goes to `edited` instead.
/// Throws InputError if there is nothing to take back.
std::vector<FileChange> undoingChanges(const fs::path& kit, std::vector<std::string>& edited);

/// There is such a file from a change to the kit's program until that has been built again.
fs::path rebuildNotice(const fs::path& kit);

}  // namespace tumble
