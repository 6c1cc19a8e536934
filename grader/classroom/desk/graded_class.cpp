#include "grader/classroom/desk/graded_class.hpp"

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/scoring.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/system/hash.hpp"

namespace tumble {
namespace {

Result withoutDetails(Result result) {
  std::vector<CheckResult> checks;
  checks.reserve(result.checks.size());
  for (const CheckResult& check : result.checks) {
    checks.push_back({.id = check.id,
                      .task = "",
                      .status = check.status,
                      .blockedBy = check.blockedBy,
                      .uncompiled = check.uncompiled});
  }
  result.checks = std::move(checks);
  return result;
}

/// New points can be applied here. Another set of checks has to be run.
void requireSameChecks(const Result& found, const Rubric& rubric, const fs::path& file) {
  const auto isListed = [&](const CheckResult& check) {
    return std::ranges::find(rubric.items, check.id, &RubricItem::check) != rubric.items.end();
  };
  if (found.checks.empty() || found.status == SubmissionStatus::GraderFault) return;
  if (found.checks.size() == rubric.items.size() && std::ranges::all_of(found.checks, isListed)) {
    return;
  }
  throw InputError(
      "{}: the class was graded with other checks; run `tumble grade` with this course",
      file.string());
}

}  // namespace

GradedClass::GradedClass(const fs::path& marks, const fs::path& courseFolder,
                         const std::string& secret)
    : courseFolder(courseFolder),
      folder(marks),
      roster(Roster::load(folder)),
      stamp(stampOfFiles()),
      assignment(Assignment::load(roster.assignment)),
      course(Course::open(courseFolder, roster.assignment)),
      rubric(Rubric::read(course.rubricFile, assignment, checkIds(roster.assignment))),
      reference(roster.foundFor({referenceId, "The reference"}, folder)) {
  for (const auto& entry : course.overrides) {
    requireWithinRubric(entry.second, rubric, course.reportPoints);
  }
  requireSameChecks(reference, rubric, course.rubricFile);
  ClassMistakes seen;
  for (const Submission& submission : roster.submissions) {
    const Result found = roster.foundFor(submission.student, folder);
    requireSameChecks(found, rubric, course.rubricFile);
    seen.add(scored(found, submission, rubric, {}));
    const std::string handle = hashOf({secret, "student", submission.student.id}).substr(0, 12);
    byHandle_[handle] = byId_[submission.student.id] = candidates.size();
    candidates.push_back({submission, withoutDetails(found), handle});
  }
  for (const ClassMistakes::Mistake& mistake : seen.all()) {
    mistakes.push_back({mistake, hashOf({mistake.task, mistake.text}).substr(0, 12)});
  }
}

std::string GradedClass::stampOfFiles() const {
  const fs::path own = courseFolder / roster.assignment;
  std::string times;
  for (const fs::path& file :
       {folder.rosterFile(), own / "rubric.toml", own / "settings.toml", own / "overrides.toml"}) {
    std::error_code absent;
    const auto ticks = fs::last_write_time(file, absent).time_since_epoch().count();
    times += fmt::format("{} {} ", static_cast<std::int64_t>(ticks), fs::file_size(file, absent));
  }
  return times;
}

const Candidate& GradedClass::candidate(const std::string& handle) const {
  const auto place = byHandle_.find(handle);
  if (place == byHandle_.end()) throw InputError("the class has no such student");
  return candidates[place->second];
}

const Candidate* GradedClass::withId(const std::string& id) const {
  const auto place = byId_.find(id);
  return place == byId_.end() ? nullptr : &candidates[place->second];
}

Result GradedClass::detailsOf(const Candidate& one) const {
  Result found = roster.foundFor(one.submission.student, folder);
  requireSameChecks(found, rubric, course.rubricFile);
  return found;
}

Result GradedClass::markOf(const Candidate& one, const Result& found, const Markbook& book) const {
  return scored(found, one.submission, rubric, course, book);
}

std::string fileToken(const std::string& path) {
  return hashOf({path}).substr(0, 12);
}

std::string fileOfToken(const Result& result, const std::string& token) {
  std::vector<std::string> files = result.submittedFiles;
  for (const Clip& clip : result.clips) files.insert(files.end(), {clip.file, clip.poster});
  const auto file = std::ranges::find(files, token, fileToken);
  if (file == files.end()) throw InputError("the student has no such file");
  return *file;
}

std::string handInStamp(const Result& found) {
  return hashOf({found.provenance.submissionHash, found.provenance.reportHash}).substr(0, 12);
}

}  // namespace tumble
