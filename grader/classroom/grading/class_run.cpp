#include "grader/classroom/grading/class_run.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/examiner.hpp"
#include "grader/classroom/platforms/feedback.hpp"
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

/// "; about 4 min left". The first few to end say too little of the pace.
std::string timeLeft(std::chrono::steady_clock::time_point start, std::size_t done,
                     std::size_t total, int atOnce) {
  if (done == total || done < static_cast<std::size_t>(atOnce)) return {};
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const double seconds =
      taken.count() * static_cast<double>(total - done) / static_cast<double>(done);
  return seconds < 90 ? fmt::format("; about {:.0f} s left", std::ceil(seconds / 5) * 5)
                      : fmt::format("; about {:.0f} min left", seconds / 60);
}

Publication publicationOf(const ClassRun& grading) {
  return {grading.marker.assignment(),
          grading.marker.rubric(),
          grading.course,
          grading.book,
          grading.folder,
          grading.progress,
          grading.sheet,
          !grading.docs.empty()};
}

/// Those of another download, or of a student whose id has changed, would be lost in silence.
void warnOfStrayDecisions(const Markbook& book, Roster& roster) {
  std::set<std::string> strays;
  for (const Decision& decision : book.all()) {
    for (const Subject& student : decision.students) strays.insert(student.id);
  }
  for (const Submission& each : roster.submissions) strays.erase(each.student.id);
  std::erase_if(strays, [&](const std::string& id) { return book.standing(id).empty(); });
  if (strays.empty()) return;
  roster.warnings.push_back(
      "The desk has decisions about students who are not among these inputs: " +
      shortened(join({strays.begin(), strays.end()}, ", "), 200));
}

/// Returns the results that met a fault, by id.
std::map<std::string, Result> gradeAll(const ClassRun& grading,
                                       const std::vector<const Submission*>& due,
                                       const Result& reference) {
  std::map<std::string, Result> faults;
  std::mutex mutex;
  std::size_t done = 0;
  const int atOnce = std::clamp(static_cast<int>(due.size()), 1, grading.jobs);
  const auto start = std::chrono::steady_clock::now();
  inParallel(due.size(), atOnce, [&](std::size_t i) {
    const Student& student = due[i]->student;
    const Result found = examine(grading, *due[i], grading.jobs / atOnce);
    const Result result = publishStudent(publicationOf(grading), found, *due[i], reference.clips);
    if (takesFeedback(*due[i])) videosToSend(publicationOf(grading), result);
    const std::lock_guard lock(mutex);
    if (found.status == SubmissionStatus::GraderFault || !videoFaultOf(found).empty()) {
      faults[student.id] = found;
    }
    ++done;
    grading.progress.say(fmt::format("[{}/{}] {}{}: {}{}", done, due.size(), student.id,
                                     student.name == student.id ? "" : " " + student.name,
                                     outcomeOf(result), timeLeft(start, done, due.size(), atOnce)));
  });
  return faults;
}

}  // namespace

ClassCounts gradeClass(const ClassRun& grading, const std::vector<Submission>& submissions,
                       const std::vector<std::string>& warnings) {
  const std::string& name = grading.marker.assignment().name;
  if (const std::string other = grading.folder.assignmentHeld(); !other.empty() && other != name) {
    throw InputError("{} holds the results of {}; give {} another --out",
                     grading.folder.path().string(), other, name);
  }
  for (const auto& entry : grading.course.overrides) {
    requireWithinRubric(entry.second, grading.marker.rubric(), grading.course.reportPoints);
  }
  Roster roster{name, submissions, warnings};
  if (!grading.isShard) warnOfStrayDecisions(grading.book, roster);
  for (const std::string& warning : roster.warnings) grading.progress.say(warning);
  grading.progress.keepLogShort();
  if (grading.videos) requireVideoSupport();
  std::vector<const Submission*> due;
  for (const Submission& submission : submissions) {
    if (!isExamined(grading, submission)) due.push_back(&submission);
  }
  if (due.size() < submissions.size()) {
    grading.progress.say(fmt::format("{} of {} submissions are already done.",
                                     submissions.size() - due.size(), submissions.size()));
  }
  const Result reference = examineReference(grading, !due.empty());
  if (const std::string fault = videoFaultOf(reference); !fault.empty()) {
    throw std::runtime_error("the reference's videos cannot be made: " + fault +
                             "\n--no-videos grades without them.");
  }
  roster.faults = gradeAll(grading, due, reference);
  if (grading.isShard) {
    for (const Submission& each : submissions) {
      publishStudent(publicationOf(grading), roster.foundFor(each.student, grading.folder), each,
                     {});
    }
    return {.faults = roster.faults.size()};
  }
  for (const auto& [path, content] : grading.docs) {
    updateFile(grading.folder.folderOf(referenceId) / path, content);
  }
  ClassCounts counts = publishClass(publicationOf(grading), roster, reference);
  const fs::path sheet = grading.folder.classState("worksheet");
  fs::remove(sheet);
  if (grading.exported) writeFile(sheet, grading.exported->bytes);
  // Last, because a desk that is open reads the class again when this changes.
  roster.save(grading.folder);
  return counts;
}

}  // namespace tumble
