#include "grader/engine/compile/solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Which of the assignments in `names` a file is written for, the first if several; or nothing.
/// Its includes tell or, if they do not, a place such as student/NAME.
std::string assignmentOfSource(const std::string& path, const std::string& content,
                               const std::vector<std::string>& names) {
  const std::string text = withReplaced(lowerCase(content), "\\", "/");
  for (const std::string& name : names) {
    if (contains(text, "/" + name + "/hooks.hpp")) return name;
  }
  const std::string folder = "/" + lowerCase(folderOf(path));
  for (const std::string& name : names) {
    const auto isIn = [&](const char* top) { return folder.ends_with(top + name + "/"); };
    if (isIn("/student/") || isIn("/reference/")) return name;
  }
  return {};
}

/// Takes out what is written for any of `names` but the first. A file that does not say what it is
/// for goes with the nearest folder, at or above it, in which some file does.
void removeOtherAssignments(FileTree& tree, const std::vector<std::string>& names) {
  std::map<std::string, bool> isOurs;  // by the path of a file or a folder
  for (const auto& [path, content] : tree) {
    const std::string name = assignmentOfSource(path, content, names);
    if (name.empty()) continue;
    isOurs[path] = name == names.front();
    isOurs[folderOf(path)] |= name == names.front();
  }
  std::erase_if(tree, [&](const auto& file) {
    const std::string nearest = nearestIn(isOurs, file.first);
    return isOurs.contains(nearest) && !isOurs.at(nearest);
  });
}

}  // namespace

std::string Solution::hash() const {
  std::vector<std::string> texts;
  for (const auto& [path, content] : files) texts.insert(texts.end(), {path, content});
  return hashOf(texts);
}

bool holdsStub(const std::string& source) {
  return contains(bareCode(source), "notAttempted(");
}

bool isUntouched(const std::string& source, const Assignment& assignment) {
  const std::vector<FunctionText> functions = functionsIn(source);
  if (functions.empty()) return trimmed(source).empty();
  return std::ranges::all_of(functions, [&](const FunctionText& function) {
    return std::ranges::count(assignment.hooks, function.body, &Hook::fallback) > 0;
  });
}

std::vector<std::string> leftoverStubs(const Solution& solution) {
  std::vector<std::string> places;
  for (const auto& [path, content] : solution.files) {
    const std::vector<std::string> lines = split(bareCode(content), '\n');
    std::string code;  // the last line that had any
    std::size_t stubLine = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string line = trimmed(lines[i]);
      if (line.empty()) continue;
      if (stubLine > 0 && !(code.ends_with('{') && line.starts_with('}'))) {
        places.push_back(fmt::format("{}:{}", path, stubLine));
      }
      stubLine = line.starts_with("notAttempted(") ? i + 1 : 0;
      if (stubLine == 0) code = line;
    }
  }
  return places;
}

FileTree readSourceTree(const fs::path& folder, bool followLinks) {
  if (!is_directory(folder)) throw InputError(folder.string() + ": there is no such folder");
  FileTree tree;
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
    if (isLitter(entry->path().filename())) entry.disable_recursion_pending();
    const std::string path = entry->path().lexically_relative(folder).generic_string();
    if (!isSolutionFile(path) || (entry->is_symlink() && !followLinks)) continue;
    if (!entry->is_regular_file()) continue;
    if (entry->file_size() > maxSourceBytes) {
      throw InputError("{}: a source file may have at most {} MiB", entry->path().string(),
                       maxSourceBytes >> 20);
    }
    tree[path] = readFile(entry->path());
  }
  return tree;
}

std::optional<Solution> findSolution(const FileTree& tree, const Assignment& assignment,
                                     bool preferWork) {
  std::vector<std::string> names = Assignment::names();
  std::erase(names, assignment.name);
  names.insert(names.begin(), assignment.name);
  FileTree own = tree;
  // The base/ and grader/ of a kit include the hooks, but are no solution.
  for (const std::string& name : names) {
    const std::string marker = fmt::format("base/{}/hooks.hpp", name);
    for (const auto& [path, content] : tree) {
      if (!("/" + path).ends_with("/" + marker)) continue;
      const std::string root = path.substr(0, path.size() - marker.size());
      std::erase_if(own, [&](const auto& file) {
        return file.first.starts_with(root + "base/") || file.first.starts_with(root + "grader/");
      });
    }
  }
  removeOtherAssignments(own, names);
  return chooseAmongCopies(own, assignment, preferWork);
}

Solution readSolution(const fs::path& folder, const Assignment& assignment) {
  std::optional<Solution> solution = findSolution(readSourceTree(folder), assignment);
  if (!solution) {
    throw InputError("{}: no solution to {} is in or below this folder", folder.string(),
                     assignment.name);
  }
  // The name settles it, so the other folders are not worth a note.
  if (solution->folder.filename() == assignment.name) {
    solution->notes.clear();
    solution->rivals.clear();
  }
  solution->folder = solution->folder.empty() ? folder : folder / solution->folder;
  return *solution;
}

}  // namespace tumble
