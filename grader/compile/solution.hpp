// A solution's source files, and how they are found among everything else in a folder or archive.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace tumble {

/// Contents by relative path, with '/' between folders.
using FileTree = std::map<std::string, std::string>;

struct Solution {
  FileTree files;                  ///< sources and headers, relative to the solution's own folder
  std::filesystem::path folder;    ///< as it is shown to the user
  std::vector<std::string> notes;  ///< on any choice that was made in finding it

  std::string hash() const;
};

constexpr std::size_t maxSourceBytes = 4 << 20;

/// A file that is compiled by itself.
bool isUnit(const std::string& path);

/// A C++ source or header that is not the litter of a build, an editor or an archiver.
bool isSolutionFile(const std::string& path);

/// Every such file below `folder`. Links are followed only if asked. Throws InputError.
FileTree readSourceTree(const std::filesystem::path& folder, bool followLinks = true);

/// Picks the solution in `tree`, if there is one. The folder named after the assignment wins; after
/// that, the one with the most finished files, then the one under "student", then the shallowest.
/// With `preferWork`, a folder that is still all stubs loses to any that is not. What is written
/// for another assignment is passed over.
std::optional<Solution> findSolution(const FileTree& tree, const Assignment& assignment,
                                     bool preferWork = false);

/// The solution in or below `folder`. Throws InputError if there is none.
Solution readSolution(const std::filesystem::path& folder, const Assignment& assignment);

/// Whether the source still has a call of `notAttempted` that is not commented out.
bool holdsStub(const std::string& source);

/// "file:line" of each call of `notAttempted` that has other code beside it in its function.
std::vector<std::string> leftoverStubs(const Solution& solution);

/// Whether the file has the name of one of the assignment's stubs.
bool isTaskFile(const std::string& path, const Assignment& assignment);

}  // namespace tumble
