#include "grader/classroom/grading/examiner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/classroom/grading/shots.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* noKey = "-";

std::string inputKeyOf(const ClassRun& grading, const Submission& submission) {
  return hashOf({stampOf(submission), grading.fingerprint.marks, grading.fingerprint.videos,
                 grading.fingerprint.intake});
}

std::string markKeyOf(const ClassRun& grading, const Solution& solution) {
  std::vector<std::string> facts{solution.hash(), solution.folder, grading.fingerprint.marks};
  for (const Solution& rival : solution.rivals)
    facts.insert(facts.end(), {rival.hash(), rival.label});
  return hashOf(facts);
}

Result unmarked(const ClassRun& grading, SubmissionStatus status, const std::string& problem) {
  Result result;
  result.assignment = grading.marker.assignment().name;
  result.status = status;
  result.problem = shortened(problem, 2000);
  result.provenance.graderVersion = tumbleVersion();
  return result;
}

Result markSolution(const ClassRun& grading, const Solution& solution, int jobs) {
  MarkingOptions options{
      .seed = grading.course.seed, .seedIsSecret = grading.course.seedIsSecret, .jobs = jobs};
  const std::string& name = grading.marker.assignment().name;
  if (name != defaultAssignment) {
    options.replayFlags = options.viewFlags = " --assignment " + name;
  }
  const Build build = grading.marker.builder().build(solution, jobs, grading.progress);
  Result result = grading.marker.mark(solution, build, options, grading.progress);
  const auto fault =
      std::ranges::find(result.checks, CheckStatus::GraderFault, &CheckResult::status);
  if (fault != result.checks.end()) result.problem = fault->id + ": " + fault->message;
  return result;
}

Result examineContents(const ClassRun& grading, const Submission& submission,
                       const std::string& inputKey, const Contents& contents, int jobs) {
  const std::optional<Record> earlier = grading.folder.load(submission.student.id);
  Record record{inputKey, noKey, false, {}};
  if (contents.solution) {
    record.markKey = markKeyOf(grading, *contents.solution);
    const bool same = earlier && earlier->markKey == record.markKey &&
                      earlier->result.status != SubmissionStatus::GraderFault;
    record.result = same ? earlier->result : markSolution(grading, *contents.solution, jobs);
  } else {
    record.result = unmarked(grading, SubmissionStatus::Unreadable, contents.problem);
  }
  Result& result = record.result;
  result.student = submission.student;
  result.notes = contents.notes;
  result.notes.insert(result.notes.end(), result.codeNotes.begin(), result.codeNotes.end());
  result.attention = contents.flags;
  result.submittedFiles.clear();
  for (const std::string& name : contents.kept)
    result.submittedFiles.push_back("submitted/" + name);
  updateVideos(grading, record, contents, jobs);
  return result;
}

Record testReference(const ClassRun& grading, const Solution& solution) {
  Record record{noKey, markKeyOf(grading, solution), false,
                markSolution(grading, solution, grading.jobs)};
  record.result.student = {referenceId, "The reference"};
  for (const CheckResult& check : record.result.checks) {
    if (check.status == CheckStatus::Passed) continue;
    throw std::runtime_error(
        fmt::format("the reference does not pass {}, so no mark from this machine can be "
                    "trusted:\n{}",
                    check.id, check.message));
  }
  return record;
}

}  // namespace

Result examineReference(const ClassRun& grading, bool anyDue) {
  const Assignment& assignment = grading.marker.assignment();
  Solution solution = readSolution(assignment.referenceFolder(), assignment);
  solution.folder = solution.folder.lexically_proximate(assignment.root);
  if (anyDue) grading.progress.say("Grading the reference first, as a test of this machine.");
  const std::optional<Record> earlier = grading.folder.load(referenceId);
  // A stored pass says nothing of the machine as it is now.
  if (anyDue && (grading.isShard || earlier)) testReference(grading, solution);
  if (grading.isShard) return {};

  fs::remove(grading.folder.freshScratch(referenceId));
  const bool same = earlier && earlier->markKey == markKeyOf(grading, solution);
  Record record = same ? *earlier : testReference(grading, solution);
  Contents contents;
  contents.solution = solution;
  updateVideos(grading, record, contents, grading.jobs);
  return record.result;
}

bool isExamined(const ClassRun& grading, const Submission& submission) {
  const std::optional<Record> record = grading.folder.load(submission.student.id);
  if (!record || record->inputKey != inputKeyOf(grading, submission)) return false;
  const Result& result = record->result;
  const fs::path own = grading.folder.folderOf(result.student.id);
  return result.status != SubmissionStatus::GraderFault && (record->filmed || !grading.videos) &&
         std::ranges::all_of(result.clips, [&](const Clip& clip) { return clipIsIn(clip, own); }) &&
         std::ranges::all_of(result.submittedFiles,
                             [&](const std::string& file) { return exists(own / file); });
}

Result examine(const ClassRun& grading, const Submission& submission, int jobs) {
  const fs::path own = grading.folder.folderOf(submission.student.id);
  fs::path scratch;
  Result result;
  try {
    // Taken first, so that a file that changes while it is read is read again next time.
    const std::string inputKey = inputKeyOf(grading, submission);
    scratch = grading.folder.freshScratch(submission.student.id);
    const Contents contents =
        readContents(submission, grading.marker.assignment(), grading.course.limits, scratch);
    fs::remove_all(own / "submitted");
    fs::create_directories(own);
    if (!contents.kept.empty()) fs::rename(scratch / "kept", own / "submitted");
    result = examineContents(grading, submission, inputKey, contents, jobs);
  } catch (const std::exception& error) {
    result = unmarked(grading, SubmissionStatus::GraderFault, error.what());
  }
  std::error_code ignored;
  fs::remove_all(scratch, ignored);
  return result;
}

}  // namespace tumble
