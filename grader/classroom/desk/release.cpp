#include "grader/classroom/desk/release.hpp"

#include "base/input/input_error.hpp"
#include "grader/classroom/reports/student_page.hpp"

namespace tumble {

ClassCounts release(const GradedClass& graded, const Markbook& book) {
  const ResultsFolder locked(graded.folder.path(), {}, false);
  if (!graded.roster.isWhole) throw InputError("run `tumble grade` on this class first");
  if (graded.isOutdated()) throw InputError("the class has just been graded again; try once more");
  std::optional<Worksheet> worksheet;
  if (const fs::path file = locked.classState("worksheet"); exists(file)) {
    // The roster already has the timing and the flags that matching gives.
    std::vector<Submission> submissions = graded.roster.submissions;
    worksheet.emplace(readFile(file), file).match(submissions);
  }
  Progress silent(false);
  const bool hasHandout = exists(locked.folderOf(referenceId) / handoutPage(graded.assignment));
  return publishClass({graded.assignment, graded.rubric, graded.course, book, locked, silent,
                       worksheet ? &*worksheet : nullptr, hasHandout},
                      graded.roster, graded.reference);
}

}  // namespace tumble
