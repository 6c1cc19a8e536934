// A solution's source files, and how they are found among everything else in a folder or archive.
#pragma once

#include <optional>

#include "grader/engine/compile/source_names.hpp"

namespace tumble {

/// Contents by relative path, with '/' between folders.
using FileTree = std::map<std::string, std::string>;

struct Solution {
  FileTree files;                  ///< sources and headers, relative to the solution's own folder
  std::filesystem::path folder;    ///< as it is shown to the user
  std::vector<std::string> notes;  ///< on any choice that was made in finding it

  /// Other ways to read the same hand-in, where it holds several copies of the work.
  std::vector<Solution> rivals{};
  /// Of a rival: it is a backup, which counts only if it does better.
  bool isBackup = false;
  std::string label{};  ///< what tells it from its rivals: "the code in ./v2/"

  std::string hash() const;
};

constexpr std::size_t maxSourceBytes = 4 << 20;

/// Every source file below `folder`. Links are followed only if asked. Throws InputError.
FileTree readSourceTree(const std::filesystem::path& folder, bool followLinks = true);

/// Picks the solution in `tree`, if there is one; docs/hand-ins.md gives the rules. Without
/// `preferWork`, the folder named after the assignment wins even if it is all stubs.
std::optional<Solution> findSolution(const FileTree& tree, const Assignment& assignment,
                                     bool preferWork = false);

/// The solution in or below `folder`. Throws InputError if there is none.
Solution readSolution(const std::filesystem::path& folder, const Assignment& assignment);

/// Whether the source still has a call of `notAttempted` that is not commented out.
bool holdsStub(const std::string& source);

/// Whether every function in the source is still as the kit gives it.
bool isUntouched(const std::string& source, const Assignment& assignment);

/// "file:line" of each call of `notAttempted` that has other code beside it in its function.
std::vector<std::string> leftoverStubs(const Solution& solution);

/// The copy to mark, with the others as its rivals. `tree` holds nothing of the kit, or of other
/// assignments. An archive counts as a folder.
std::optional<Solution> chooseAmongCopies(const FileTree& tree, const Assignment& assignment,
                                          bool preferWork);

}  // namespace tumble
