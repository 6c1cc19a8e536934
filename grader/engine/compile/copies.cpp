// Tells the folders of one solution from several copies of it. This only groups files: which
// definition of a hook counts is settled later, from what was compiled.
#include "grader/engine/compile/solution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "grader/engine/compile/includes.hpp"
#include "grader/system/files.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using NameSet = std::set<std::string>;

/// Each is compared with every other.
constexpr std::size_t mostFolders = 100;

/// Folders that make one solution between them.
struct Copy {
  std::string place;  ///< the folder that holds them all
  std::vector<std::string> folders{place};
  NameSet worked{};  ///< the plain names of the files that are no longer as the kit gives them
};

std::string commonFolder(const std::string& a, const std::string& b) {
  return folderOf({a.begin(), std::ranges::mismatch(a, b).in1});
}

/// The path as far as the last archive in it.
std::string archiveAround(std::string folder) {
  while (!folder.empty()) {
    const std::string step = folder.substr(0, folder.size() - 1);
    if (!archiveExtension(step).empty()) break;
    folder = folderOf(step);
  }
  return folder;
}

/// Whether the part of `folder` that `other` does not share calls it a backup.
bool isBackupBeside(const std::string& folder, const std::string& other) {
  return isCalledBackup(folder.substr(commonFolder(folder, other).size()));
}

bool isNamedFor(const std::string& folder, const Assignment& assignment) {
  return ("/" + lowerCase(folder)).ends_with("/" + assignment.name + "/");
}

/// Makes "v10" sort after "v9", and "work-1.zip" after "work.zip".
std::string sortable(const std::string& path) {
  std::string text;
  for (std::size_t at = 0; at < path.size();) {
    const std::size_t digits = std::min(path.find_first_not_of("0123456789", at), path.size()) - at;
    text += digits > 0 ? fmt::format("{:0>20}", path.substr(at, digits))
                       : std::string(1, path[at] == '.' || path[at] == '/' ? '\1' : path[at]);
    at += std::max<std::size_t>(digits, 1);
  }
  return lowerCase(text);
}

bool definesAHook(const std::string& source, const Assignment& assignment) {
  return std::ranges::any_of(functionsIn(inUtf8(source)), [&](const FunctionText& function) {
    return assignment.findHook(function.name) != nullptr;
  });
}

/// A build of the kit leaves sources of its own behind.
bool isInBuildFolder(const std::string& path) {
  return std::ranges::any_of(split(folderOf(path), '/'), [](const std::string& name) {
    return name.starts_with("build") || name.starts_with("cmake-build");
  });
}

/// Each folder that holds code for the hooks, as a copy by itself.
std::vector<Copy> foldersIn(const FileTree& tree, const Assignment& assignment) {
  std::map<std::string, Copy> byFolder;
  for (const auto& [path, content] : tree) {
    if (!isUnit(path)) continue;
    const std::string text = lowerCase(inUtf8(content));
    const bool usesKit = contains(text, assignment.name + "/hooks.hpp") ||
                         contains(text, "namespace tumble") || contains(text, "tumble::");
    const bool counts = usesKit && (!isInBuildFolder(path) || definesAHook(content, assignment));
    if (!isTaskFile(path, assignment) && !counts) continue;
    Copy& copy = byFolder.emplace(folderOf(path), Copy{folderOf(path)}).first->second;
    if (!isUntouched(content, assignment)) copy.worked.insert(plainName(path));
  }
  std::vector<Copy> folders;
  folders.reserve(byFolder.size());
  for (auto& entry : byFolder) folders.push_back(std::move(entry.second));
  return folders;
}

void sortBestFirst(std::vector<Copy>& copies, const Assignment& assignment, bool preferWork) {
  std::string top = copies.front().place;
  for (const Copy& copy : copies) top = commonFolder(top, copy.place);
  std::ranges::stable_sort(copies, std::greater(), [&](const Copy& copy) {
    const std::string& path = copy.place;
    return std::tuple(preferWork && !copy.worked.empty(), !isBackupBeside(path, top),
                      isNamedFor(path, assignment), copy.worked.size(), archiveAround(path).empty(),
                      contains("/" + lowerCase(path), "/student/"), -std::ranges::count(path, '/'),
                      sortable(path));
  });
}

/// Folders are parts of one solution unless they have work under one name, or one is a backup.
std::vector<Copy> joinFolders(std::vector<Copy> folders) {
  std::vector<Copy> copies;
  while (!folders.empty()) {
    Copy& copy = copies.emplace_back(folders.front());
    folders.erase(folders.begin());
    const std::string first = copy.place;
    std::vector<Copy> nearestFirst = folders;
    std::ranges::stable_sort(nearestFirst, std::greater(), [&](const Copy& other) {
      return commonFolder(first, other.place).size();
    });
    for (const Copy& other : nearestFirst) {
      const std::string& folder = other.place;
      const auto isTaken = [&](const std::string& name) { return copy.worked.contains(name); };
      const bool backup = isBackupBeside(folder, first) || isBackupBeside(first, folder);
      const bool bothWorked = !copy.worked.empty() && !other.worked.empty();
      if (!bothWorked || backup || std::ranges::any_of(other.worked, isTaken)) continue;
      copy.folders.push_back(folder);
      copy.place = commonFolder(copy.place, folder);
      copy.worked.insert(other.worked.begin(), other.worked.end());
      std::erase_if(folders, [&](const Copy& each) { return each.place == folder; });
    }
  }
  return copies;
}

/// The files in and below the copy's folders, but for those of other copies and inner archives.
FileTree filesOf(const Copy& copy, const std::vector<Copy>& all, const FileTree& tree) {
  std::map<std::string, bool> isOurs;
  for (const Copy& each : all) {
    for (const std::string& folder : each.folders) isOurs[folder] = &each == &copy;
  }
  FileTree files;
  for (const auto& [path, content] : tree) {
    const std::string folder = nearestIn(isOurs, path);
    const bool ours = isOurs.contains(folder) && isOurs.at(folder);
    if (ours && archiveAround(folderOf(path)) == archiveAround(folder)) files[path] = content;
  }
  return files;
}

/// Adds the headers that `files` include from elsewhere in `tree`, each with the helpers
/// that lie beside it or have its name.
void addIncluded(FileTree& files, const FileTree& tree, const Assignment& assignment) {
  std::vector<std::string> unread;
  for (const auto& file : files) {
    if (isUnit(file.first)) unread.push_back(file.first);
  }
  NameSet read;
  while (!unread.empty()) {
    const std::string path = std::move(unread.back());
    unread.pop_back();
    if (!read.insert(path).second) continue;
    for (const std::string& name : quotedIncludes(files.at(path))) {
      if (const auto own = includedFile(name, path, files)) {
        unread.push_back(*own);
        continue;
      }
      const auto header =
          kitHeader(name, assignment) ? std::nullopt : includedFile(name, path, tree);
      if (!header) continue;
      for (const auto& [other, content] : tree) {
        const bool isNear = folderOf(other) == folderOf(*header) ||
                            (fs::path(other).stem() == fs::path(*header).stem() &&
                             archiveAround(other) == archiveAround(*header));
        const bool belongs = isNear && isUnit(other) && !definesAHook(content, assignment);
        if ((other == *header || belongs) && files.emplace(other, content).second) {
          unread.push_back(other);
        }
      }
    }
  }
}

Solution solutionOf(FileTree files, const FileTree& tree, const Assignment& assignment,
                    const std::string& label) {
  addIncluded(files, tree, assignment);
  std::string top = folderOf(files.begin()->first);
  for (const auto& file : files) top = commonFolder(top, file.first);
  Solution solution{{}, fs::path(top).parent_path(), {}};
  solution.label = printable(label);
  for (auto& [path, content] : files) solution.files[path.substr(top.size())] = std::move(content);
  return solution;
}

/// The paths of `files`, by their plain names.
std::multimap<std::string, std::string> namesakesIn(const FileTree& files) {
  std::multimap<std::string, std::string> paths;
  for (const auto& file : files) paths.emplace(plainName(file.first), file.first);
  return paths;
}

/// `files`, with each of `corrections` in place of its namesakes.
FileTree corrected(FileTree files, const FileTree& corrections) {
  const auto namesakes = namesakesIn(files);
  for (const auto& [path, content] : corrections) {
    auto [namesake, end] = namesakes.equal_range(plainName(path));
    if (namesake == end) files[path] = content;
    for (; namesake != end; ++namesake) files[namesake->second] = content;
  }
  return files;
}

/// Headers that lie beside an archive, or beside a header, whose name they have.
FileTree secondHeaders(const FileTree& files, const FileTree& tree) {
  const auto namesakes = namesakesIn(files);
  FileTree seconds;
  for (const auto& [path, content] : tree) {
    auto [namesake, end] = namesakes.equal_range(plainName(path));
    for (; namesake != end && !isUnit(path); ++namesake) {
      const std::string& own = namesake->second;
      const bool isLoose = !archiveAround(own).empty() && archiveAround(path).empty();
      const bool isNumbered = folderOf(own) == folderOf(path) && own.size() < path.size();
      if ((isLoose || isNumbered) && content != files.at(own)) seconds[path] = content;
    }
  }
  return seconds;
}

/// Every reading of the hand-in, the one to mark first.
std::vector<Solution> readingsOf(const std::vector<Copy>& copies, const FileTree& tree,
                                 const Assignment& assignment) {
  const Copy& best = copies.front();
  const std::string& place = best.place;
  const FileTree bestFiles = filesOf(best, copies, tree);
  std::vector<Solution> readings{solutionOf(bestFiles, tree, assignment, "the code in ./" + place)};
  const auto withCorrections = [&](const FileTree& corrections) {
    std::vector<std::string> paths;
    for (const auto& file : corrections) paths.push_back("./" + file.first);
    return solutionOf(corrected(bestFiles, corrections), tree, assignment,
                      fmt::format("the code in ./{} with {} in place of its own", place,
                                  shortened(join(paths, ", "), 200)));
  };
  for (const Copy& other : copies) {
    if (&other == &best || other.worked.empty()) continue;
    const std::string& there = other.place;
    const FileTree files = filesOf(other, copies, tree);
    const bool isPartial = other.worked.size() < best.worked.size() &&
                           std::ranges::includes(best.worked, other.worked);
    Solution reading = isPartial ? withCorrections(files)
                                 : solutionOf(files, tree, assignment, "the code in ./" + there);
    const bool sameArchive = archiveAround(there) == archiveAround(place);
    const bool yields =
        isNamedFor(place, assignment) ? !isNamedFor(there, assignment) : there.starts_with(place);
    reading.isBackup = isBackupBeside(there, place) || (sameArchive && yields);
    const bool isCorrection =
        isPartial && !reading.isBackup && !sameArchive && archiveAround(there).empty();
    readings.insert(isCorrection ? readings.begin() : readings.end(), std::move(reading));
  }
  const FileTree headers = secondHeaders(bestFiles, tree);
  if (!headers.empty() && copies.size() == 1) readings.push_back(withCorrections(headers));
  return readings;
}

}  // namespace

std::optional<Solution> chooseAmongCopies(const FileTree& tree, const Assignment& assignment,
                                          bool preferWork) {
  std::vector<Copy> copies = foldersIn(tree, assignment);
  if (copies.empty()) return {};
  sortBestFirst(copies, assignment, preferWork);
  copies.resize(std::min(copies.size(), mostFolders));
  copies = joinFolders(std::move(copies));
  sortBestFirst(copies, assignment, preferWork);

  std::vector<Solution> readings = readingsOf(copies, tree, assignment);
  Solution solution = readings.front();
  for (Solution& reading : readings) {
    const auto isSame = [&](const Solution& other) { return other.files == reading.files; };
    if (isSame(solution) || std::ranges::any_of(solution.rivals, isSame)) continue;
    solution.notes.push_back(
        fmt::format("Of several copies, {} was used, not {}", solution.label, reading.label));
    solution.rivals.push_back(std::move(reading));
  }
  for (const Copy& other : copies) {
    if (!other.worked.empty() || &other == copies.data()) continue;
    solution.notes.push_back(fmt::format("Of several copies, {} was used, not the stubs in ./{}",
                                         solution.label, printable(other.place)));
  }
  return solution;
}

}  // namespace tumble
