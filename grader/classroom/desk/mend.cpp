#include "grader/classroom/desk/mend.hpp"

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/examiner.hpp"
#include "grader/classroom/grading/stored_source.hpp"
#include "grader/system/host.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Each edit learns the line that it replaces.
FileTree withEdits(FileTree files, std::vector<LineEdit>& edits) {
  std::map<std::string, std::vector<std::string>> changed;
  for (LineEdit& edit : edits) {
    if (!files.contains(edit.file)) throw InputError("the student's code has no such file");
    const std::vector<std::string> original = sourceLines(files.at(edit.file));
    if (edit.line < 1 || edit.line > original.size()) {
      throw InputError("{} has no line {}", edit.file, edit.line);
    }
    edit.before = original[edit.line - 1];
    changed.try_emplace(edit.file, original).first->second[edit.line - 1] = edit.after;
  }
  for (const auto& [path, lines] : changed) files[path] = join(lines, "\n") + "\n";
  return files;
}

std::vector<std::string> passedOnlyIn(const Result& one, const Result& other) {
  std::vector<std::string> ids = one.passedChecks();
  const std::vector<std::string> others = other.passedChecks();
  std::erase_if(ids, [&](const std::string& id) { return std::ranges::count(others, id) > 0; });
  return ids;
}

}  // namespace

MendTrial tryMend(const std::vector<LineEdit>& edits, const Candidate& one,
                  const GradedClass& graded, Confinement confinement) {
  if (edits.empty()) throw InputError("change a line first");
  Decision mend{.kind = "mend", .edits = edits};
  Solution solution{storedSource(graded.folder, one.id()), "", {}};
  if (solution.hash() != one.found.provenance.submissionHash) {
    throw InputError("the stored code is not what was marked; let `tumble grade` run to its end");
  }
  solution.files = withEdits(solution.files, mend.edits);

  const Marker marker(graded.assignment.name, graded.course.rubricFile, Profile::Check,
                      confinement);
  Progress silent(false);
  Result result = markForCourse(solution, marker, graded.course, coreCount(), silent);
  if (result.status == SubmissionStatus::GraderFault) throw std::runtime_error(result.problem);
  mend.gained = passedOnlyIn(result, one.found);
  mend.lost = passedOnlyIn(one.found, result);
  return {mend, result, handInStamp(one.found)};
}

}  // namespace tumble
