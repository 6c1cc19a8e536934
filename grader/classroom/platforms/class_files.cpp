#include "grader/classroom/platforms/class_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/classroom/reports/student_page.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

bool isReturnable(const Result& result) {
  return result.score && !result.provisional && isAllDigits(result.student.id);
}

std::string gradebookHeader(const Assignment& assignment) {
  std::vector<std::string> cells{"id", "name", "status", "score"};
  for (const Part& part : assignment.parts) cells.push_back(part.id);
  return join(cells, ",") + "\n";
}

std::string gradebookLine(const Result& result, const Assignment& assignment) {
  std::vector<std::string> cells{csvField(result.student.id), csvField(result.student.name),
                                 statusName(result.status),
                                 result.score ? showPoints(*result.score) : ""};
  for (const Part& part : assignment.parts) cells.push_back(pointsCell(result, part.id));
  return join(cells, ",") + "\n";
}

}  // namespace

ClassFiles::ClassFiles(fs::path folder, const Assignment& assignment, const Course& course,
                       const Result& reference, Worksheet* worksheet)
    : folder_(std::move(folder)),
      assignment_(assignment),
      course_(course),
      worksheet_(worksheet),
      page_(assignment, reference),
      gradebook_(gradebookHeader(assignment)) {}

void ClassFiles::add(const Submission& submission, const Result& result) {
  page_.add(result);
  gradebook_ += gradebookLine(result, assignment_);
  if (worksheet_ != nullptr) worksheet_->fill(result);
  if (submission.platform == Platform::Moodle) addMoodleFeedback(result);
  if (submission.platform == Platform::Canvas) addCanvasLine(result);
}

void ClassFiles::addMoodleFeedback(const Result& result) {
  if (!feedback_) feedback_.emplace(folder_ / "feedback.zip");
  // An id that the worksheet does not confirm could send the page to another student.
  const bool doubtful = std::ranges::count(result.attention, "not_uploaded", &Flag::kind) > 0;
  if (!isReturnable(result) || doubtful) return;
  const std::string name = withReplaced(safeName(result.student.name), "_", " ");
  feedback_->add(fmt::format("{}_{}_assignsubmission_file_/report.html", name, result.student.id),
                 standaloneStudentPage(result, assignment_, folder_ / result.student.id));
}

/// A student without a final score gets no line: Canvas takes an empty cell for a change.
void ClassFiles::addCanvasLine(const Result& result) {
  if (canvas_.empty()) {
    const std::string& title =
        course_.canvasColumn.empty() ? assignment_.title : course_.canvasColumn;
    canvas_ = csvLine({"Student", "ID", "Section", title}) +
              csvLine({"Points Possible", "", "", showPoints(result.maxScore)});
  }
  if (!isReturnable(result)) return;
  canvas_ += fmt::format("{},{},,{}\n", csvField(result.student.name), result.student.id,
                         showPoints(result.score.value_or(0)));
}

std::vector<std::string> ClassFiles::commit(std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  const auto write = [&](const std::string& name, const std::string& content) {
    writeFile(folder_ / names.emplace_back(name), content);
  };
  write("grades.csv", gradebook_);
  if (worksheet_ != nullptr) write("worksheet.csv", worksheet_->csv());
  if (!canvas_.empty()) write("canvas.csv", canvas_);
  if (feedback_) {
    feedback_->commit();
    names.emplace_back("feedback.zip");
  }
  for (const char* name : {"worksheet.csv", "canvas.csv", "feedback.zip"}) {
    if (std::ranges::count(names, name) > 0 || !exists(folder_ / name)) continue;
    warnings.push_back(fmt::format("{} is from an earlier run, and was not updated.", name));
  }
  write("index.html", page_.html(warnings, names));
  return names;
}

void flagUnreturnable(std::vector<Submission>& submissions) {
  for (Submission& submission : submissions) {
    if (submission.platform == Platform::None || isAllDigits(submission.student.id)) continue;
    submission.flags.push_back(
        {"not_uploaded", submission.platform == Platform::Canvas
                             ? "Canvas does not import anonymous ids, so canvas.csv lacks this mark"
                             : "the default group has no id, so feedback.zip lacks this report"});
  }
}

}  // namespace tumble
