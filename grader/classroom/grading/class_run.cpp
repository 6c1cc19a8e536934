#include "grader/classroom/grading/class_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/classroom/grading/scoring.hpp"
#include "grader/classroom/reports/junit.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string videoFaultOf(const Result& result) {
  const auto flag = std::ranges::find(result.attention, "video_fault", &Flag::kind);
  return flag != result.attention.end() ? flag->text : "";
}

std::string outcomeOf(const Result& result) {
  if (!result.score) return statusName(result.status) + ": " + shortened(result.problem, 200);
  const std::string fault = videoFaultOf(result);
  return fmt::format("{} of {}{}{}", showPoints(*result.score), showPoints(result.maxScore),
                     result.provisional ? ", provisional" : "",
                     fault.empty() ? "" : ", but a video could not be made: " + fault);
}

}  // namespace

ClassRun::ClassRun(const Marker& marker, const Course& course, const ResultsFolder& folder,
                   const RunOptions& options, Progress& progress)
    : marker_(marker),
      course_(course),
      folder_(folder),
      options_(options),
      progress_(progress),
      examiner_(marker, course, folder, options.videos, progress) {
  for (const auto& entry : course.overrides) {
    requireWithinRubric(entry.second, marker.rubric(), course.reportPoints);
  }
}

void ClassRun::grade(const std::vector<Submission>& submissions) {
  if (options_.videos) requireVideoSupport();
  std::vector<const Submission*> due;
  for (const Submission& submission : submissions) {
    if (!examiner_.finished(submission)) due.push_back(&submission);
  }
  if (due.size() < submissions.size()) {
    progress_.say(fmt::format("{} of {} submissions are already done.",
                              submissions.size() - due.size(), submissions.size()));
  }
  if (!due.empty()) progress_.say("Grading the reference first, as a test of this machine.");
  // A stored pass says nothing of the machine as it is now.
  const bool untested = options_.isShard || folder_.load(referenceId).has_value();
  if (!due.empty() && untested) examiner_.testReference(options_.jobs);
  if (!options_.isShard) reference_ = examiner_.examineReference(options_.videos, options_.jobs);
  if (const std::string fault = videoFaultOf(reference_.result); !fault.empty()) {
    throw std::runtime_error("the reference's videos cannot be made: " + fault +
                             "\n--no-videos grades without them.");
  }

  const int atOnce = std::clamp(static_cast<int>(due.size()), 1, options_.jobs);
  inParallel(due.size(), atOnce,
             [&](std::size_t i) { gradeOne(*due[i], options_.jobs / atOnce, due.size()); });
}

void ClassRun::gradeOne(const Submission& submission, int jobs, std::size_t total) {
  const Result found = examiner_.examine(submission, jobs).result;
  const Result result = scored(found, submission, marker_.rubric(), course_);
  {
    const std::lock_guard lock(mutex_);
    if (found.status == SubmissionStatus::GraderFault || !videoFaultOf(found).empty()) {
      faults_[submission.student.id] = found;
    }
    const Student& student = submission.student;
    progress_.say(fmt::format("[{}/{}] {}{}: {}", ++done_, total, student.id,
                              student.name == student.id ? "" : " " + student.name,
                              outcomeOf(result)));
  }
  writeOwnFiles(result);
}

Result ClassRun::publish(const Submission& submission) const {
  const std::string& id = submission.student.id;
  std::optional<Record> record = folder_.load(id);
  if (faults_.contains(id)) record = Record{"", "", false, faults_.at(id)};
  if (!record) throw std::runtime_error("the record of " + id + " has gone; grade again");
  return writeOwnFiles(scored(std::move(record->result), submission, marker_.rubric(), course_));
}

Result ClassRun::publishReference() const {
  Course plain;
  plain.reportPoints = course_.reportPoints;
  if (plain.reportPoints > 0) plain.overrides[referenceId].report = plain.reportPoints;
  return writeOwnFiles(
      scored(reference_.result, {reference_.result.student}, marker_.rubric(), plain));
}

Result ClassRun::writeOwnFiles(Result result) const {
  const fs::path own = folder_.folderOf(result.student.id);
  ModelVideos model{std::string("../") + referenceId, reference_.result.clips};
  if (result.student.id == referenceId) model.clips.clear();
  updateFile(own / "report.html", studentPage(result, marker_.assignment(), model));
  updateFile(own / "junit.xml", junitXml(result));
  updateFile(own / "result.json", toJson(result));
  return result;
}

}  // namespace tumble
