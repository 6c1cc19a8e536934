#include "grader/classroom/submissions/contents.hpp"

#include <algorithm>

#include "grader/classroom/submissions/file_names.hpp"
#include "grader/classroom/submissions/kit_files.hpp"
#include "grader/classroom/submissions/unpack.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

Solution chooseSolution(const Unpacked& unpacked, const Assignment& assignment) {
  std::optional<Solution> solution = findSolution(unpacked.sources, assignment, true);
  const bool hasWork = solution && std::ranges::any_of(solution->files, [&](const auto& file) {
                         return isUnit(file.first) && !isUntouched(file.second, assignment);
                       });
  // With only stubs beside it, the damaged archive most likely held the work.
  if (!unpacked.damage.empty() && !hasWork) throw Unreadable(unpacked.damage.front());
  if (solution) return std::move(*solution);
  throw Unreadable("no C++ source for {} was found{}", assignment.name,
                   unpacked.kept.empty() ? "" : ", only a report or videos");
}

void flagGaps(const Unpacked& unpacked, const Assignment& assignment, Contents& contents) {
  const auto tellBoth = [&](const char* kind, const std::string& text) {
    contents.notes.push_back(text);
    contents.flags.push_back({kind, text});
  };
  for (const std::string& note : contents.solution->notes) tellBoth("several_copies", note);
  for (const std::string& damage : unpacked.damage) tellBoth("damaged_archive", damage);
  const auto lacks = [&](auto isWanted) { return std::ranges::none_of(unpacked.kept, isWanted); };
  if (assignment.asksForReport && lacks(isReportFile))
    tellBoth("no_report", "No PDF report was handed in.");
  if (assignment.asksForVideos && lacks(isVideoFile))
    tellBoth("no_video", "No video was handed in.");
}

}  // namespace

FileSource Contents::sceneFileSource() const {
  return [this](const fs::path& path, std::size_t mostBytes) {
    const auto found = sceneFiles.find(path.lexically_normal());
    if (found != sceneFiles.end() && found->second.size() <= mostBytes) return found->second;
    throw InputError("{} is not in the submission's folder scenes/, or is too large",
                     path.string());
  };
}

Contents readContents(const Submission& submission, const Assignment& assignment,
                      const SubmissionLimits& limits, const fs::path& scratch) {
  Contents contents;
  try {
    Unpacked unpacked = unpack(submission.uploads, limits, scratch);
    contents.kept = unpacked.kept;
    contents.notes = unpacked.notes;
    contents.kitRevision = removeKitFiles(unpacked, contents.notes);
    contents.solution = chooseSolution(unpacked, assignment);
    flagGaps(unpacked, assignment, contents);
    contents.sceneFiles = std::move(unpacked.sceneFiles);
    for (auto& [path, text] : unpacked.settings) {
      const bool isScene =
          lowerCase(path).ends_with(".toml") && (contains(text, "[[") || contains(text, ".lua"));
      if (isScene) contents.scenes[path] = std::move(text);
    }
  } catch (const Unreadable& error) {
    contents.problem = error.what();
  }
  return contents;
}

Solution readCode(const fs::path& path, const Assignment& assignment,
                  const SubmissionLimits& limits, bool followLinks) try {
  std::vector<Upload> uploads = uploadsAt(path);
  // The rest would only be copied, or cost a note.
  const auto isNotCode = [](const Upload& upload) { return !mayBeCode(upload.name); };
  if (is_directory(path)) std::erase_if(uploads, isNotCode);
  for (Upload& upload : uploads) {
    if (followLinks && is_regular_file(upload.file)) upload.file = fs::canonical(upload.file);
  }
  const ScratchFolder scratch;
  Unpacked unpacked = unpack(uploads, limits, scratch.path());
  std::vector<std::string> kitNotes;
  removeKitFiles(unpacked, kitNotes);
  Solution solution = chooseSolution(unpacked, assignment);
  for (const auto* notes : {&unpacked.notes, &unpacked.damage, &kitNotes}) {
    solution.notes.insert(solution.notes.end(), notes->begin(), notes->end());
  }
  const fs::path top = is_directory(path) ? path : path.parent_path();
  solution.folder = solution.folder.empty() ? top : top / solution.folder;
  return solution;
} catch (const Unreadable& error) {
  throw InputError("{}: no solution can be read: {}", path.string(), error.what());
}

}  // namespace tumble
