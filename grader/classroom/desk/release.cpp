#include "grader/classroom/desk/release.hpp"

#include "base/input/input_error.hpp"
#include "grader/classroom/reports/student_page.hpp"

namespace tumble {

ClassCounts release(const GradedClass& graded, const Markbook& book) {
  const ResultsFolder locked(graded.folder.path(), {}, false);
  if (!graded.roster.isWhole) throw InputError("run `tumble grade` on this class first");
  if (graded.isOutdated()) throw InputError("the class has just been graded again; try once more");
  const fs::path file = locked.classState("worksheet");
  const auto exported =
      exists(file) ? std::optional(SheetExport{readFile(file), file}) : std::nullopt;
  // The roster already has all that matching tells a submission.
  std::vector<Submission> submissions = graded.roster.submissions;
  const auto sheet =
      openGradeSheet(exported, submissions, graded.course.columnFor(graded.assignment));
  if (sheet) sheet->match(submissions);
  Progress silent(false);
  const bool hasHandout = exists(locked.folderOf(referenceId) / handoutPage(graded.assignment));
  return publishClass({graded.assignment, graded.rubric, graded.course, book, locked, silent,
                       sheet.get(), hasHandout},
                      graded.roster, graded.reference);
}

}  // namespace tumble
