#include "grader/classroom/grading/class_run.hpp"

#include <algorithm>
#include <mutex>

#include "grader/classroom/grading/examiner.hpp"
#include "grader/classroom/grading/score_changes.hpp"
#include "grader/classroom/grading/scoring.hpp"
#include "grader/classroom/platforms/hosted_results.hpp"
#include "grader/classroom/reports/class_page.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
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

/// Leaves the file and its date alone if it already has this content.
void updateFile(const fs::path& file, const std::string& content) {
  if (!is_regular_file(file) || readFile(file) != content) writeFile(file, content);
}

std::string referenceFromStudent() {
  return std::string("../") + referenceId;
}

void writeOwnFiles(const ClassRun& grading, const Result& result, const std::vector<Clip>& model) {
  const Assignment& assignment = grading.marker.assignment();
  const fs::path own = grading.folder.folderOf(result.student.id);
  const std::string handout =
      grading.docs.empty() ? grading.course.handoutUrl
                           : pageLink(referenceFromStudent() + "/" + handoutPage(assignment));
  updateFile(own / "report.html",
             studentPage(result, assignment,
                         {handout, {referenceFromStudent(), model}, {}, "../index.html"}));
  updateFile(own / "junit.xml", junitXml(result));
  if (result.student.id != referenceId) logChange(grading.folder, result);
  updateFile(own / "result.json", toJson(result));
}

/// Returns the results that met a fault, by id: a full disk may have kept them from their records.
std::map<std::string, Result> gradeAll(const ClassRun& grading,
                                       const std::vector<const Submission*>& due,
                                       const Result& reference) {
  std::map<std::string, Result> faults;
  std::mutex mutex;
  std::size_t done = 0;
  const int atOnce = std::clamp(static_cast<int>(due.size()), 1, grading.jobs);
  inParallel(due.size(), atOnce, [&](std::size_t i) {
    const Student& student = due[i]->student;
    const Result found = examine(grading, *due[i], grading.jobs / atOnce);
    const Result result = scored(found, *due[i], grading.marker.rubric(), grading.course);
    std::unique_lock lock(mutex);
    if (found.status == SubmissionStatus::GraderFault || !videoFaultOf(found).empty()) {
      faults[student.id] = found;
    }
    grading.progress.say(fmt::format("[{}/{}] {}{}: {}", ++done, due.size(), student.id,
                                     student.name == student.id ? "" : " " + student.name,
                                     outcomeOf(result)));
    lock.unlock();
    writeOwnFiles(grading, result, reference.clips);
  });
  return faults;
}

Result publishReference(const ClassRun& grading, const Result& found) {
  Course plain{.reportPoints = grading.course.reportPoints};
  if (plain.reportPoints > 0) plain.overrides[referenceId].report = plain.reportPoints;
  Result result = scored(found, {found.student}, grading.marker.rubric(), plain);
  writeOwnFiles(grading, result, {});
  for (const auto& [path, content] : grading.docs) {
    updateFile(grading.folder.folderOf(referenceId) / path, content);
  }
  return result;
}

/// Writes the student's own files from the record, and gives the final result.
Result publish(const ClassRun& grading, const Submission& submission,
               const std::map<std::string, Result>& faults, const Result& reference) {
  const std::string& id = submission.student.id;
  std::optional<Record> record = grading.folder.load(id);
  if (faults.contains(id)) record = Record{"", "", false, faults.at(id)};
  if (!record) throw std::runtime_error("the record of " + id + " has gone; grade again");
  Result result = scored(record->result, submission, grading.marker.rubric(), grading.course);
  writeOwnFiles(grading, result, reference.clips);
  return result;
}

bool isReturnable(const Result& result) {
  return result.score && !result.provisional && isAllDigits(result.student.id);
}

/// The gradebook, the class page, and what goes back to the platform. It takes the results one at a
/// time, and no file appears before `commit`.
struct ClassFiles {
  const ClassRun& grading;
  const Result& reference;
  ClassPage page{grading.marker.assignment(), reference};
  const Assignment& assignment = grading.marker.assignment();
  const fs::path& folder = grading.folder.path();
  std::string gradebook{};  ///< without its heading
  std::string canvas{};
  ClassChanges changes{};
  std::optional<ArchiveWriter> feedback{};

  void add(Platform platform, const Result& result) {
    page.add(result);
    changes.add(grading.folder, result.student.id);
    gradebook += csvField(result.student.id) + "," + csvField(result.student.name) + "," +
                 statusName(result.status) + "," + (result.score ? showPoints(*result.score) : "");
    for (const Part& part : assignment.parts) gradebook += "," + pointsCell(result, part.id);
    gradebook += "\n";
    if (grading.worksheet != nullptr) grading.worksheet->fill(result);
    if (platform == Platform::Moodle) addMoodleFeedback(result);
    if (platform == Platform::Canvas) addCanvasLine(result);
  }

  void addMoodleFeedback(const Result& result) {
    if (!feedback) feedback.emplace(folder / "feedback.zip");
    // An id that the worksheet does not confirm could send the page to another student.
    const bool doubtful = std::ranges::count(result.attention, "not_uploaded", &Flag::kind) > 0;
    if (!isReturnable(result) || doubtful) return;
    const std::string name = withReplaced(safeName(result.student.name), "_", " ");
    const Surroundings alone{grading.course.handoutUrl,
                             {referenceFromStudent(), reference.clips},
                             folder / result.student.id};
    feedback->add(fmt::format("{}_{}_assignsubmission_file_/report.html", name, result.student.id),
                  studentPage(result, assignment, alone));
  }

  /// A student without a final score gets no line: Canvas takes an empty cell for a change.
  void addCanvasLine(const Result& result) {
    if (canvas.empty()) {
      const std::string& column = grading.course.canvasColumn;
      canvas = csvLine({"Student", "ID", "Section", column.empty() ? assignment.title : column}) +
               csvLine({"Points Possible", "", "", showPoints(result.maxScore)});
    }
    if (!isReturnable(result)) return;
    canvas += fmt::format("{},{},,{}\n", csvField(result.student.name), result.student.id,
                          showPoints(result.score.value_or(0)));
  }

  /// Returns the names of the files, the class page last. It may add to `warnings`.
  std::vector<std::string> commit(std::vector<std::string>& warnings) {
    std::vector<std::string> names;
    const auto write = [&](const std::string& name, const std::string& content) {
      writeFile(folder / names.emplace_back(name), content);
    };
    std::string heading = "id,name,status,score";
    for (const Part& part : assignment.parts) heading += "," + part.id;
    write("grades.csv", heading + "\n" + gradebook);
    if (!changes.empty() || exists(folder / "changes.csv")) write("changes.csv", changes.csv());
    if (grading.worksheet != nullptr) write("worksheet.csv", grading.worksheet->csv());
    if (!canvas.empty()) write("canvas.csv", canvas);
    if (feedback) {
      feedback->commit();
      names.emplace_back("feedback.zip");
    }
    for (const char* name : {"worksheet.csv", "canvas.csv", "feedback.zip"}) {
      if (std::ranges::count(names, name) > 0 || !exists(folder / name)) continue;
      warnings.push_back(fmt::format("{} is from an earlier run, and was not updated.", name));
    }
    write("index.html", page.html(warnings, names));
    return names;
  }
};

ClassCounts gather(const ClassRun& grading, const std::vector<Submission>& submissions,
                   const std::map<std::string, Result>& faults, const Result& reference,
                   std::vector<std::string> warnings) {
  const std::size_t said = warnings.size();
  if (const auto others = grading.folder.idsBesides(submissions); !others.empty()) {
    warnings.push_back(fmt::format(
        "The class files leave out earlier results that are not among these inputs ({}): {}",
        others.size(), shortened(join(others, ", "), 200)));
  }
  if (grading.worksheet != nullptr && grading.worksheet->maxGrade() != reference.maxScore) {
    warnings.push_back(
        fmt::format("The worksheet's maximum grade is {}, so scores out of {} are scaled to it.",
                    showPoints(grading.worksheet->maxGrade()), showPoints(reference.maxScore)));
  }
  ClassFiles files{grading, reference};
  ClassCounts counts{.faults = faults.size()};
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    grading.progress.show("gathering the class", i, submissions.size());
    const Result result = publish(grading, submissions[i], faults, reference);
    files.add(submissions[i].platform, result);
    counts.marked += result.score ? 1U : 0U;
    counts.flagged += needsPerson(result) ? 1U : 0U;
  }
  const std::vector<std::string> names = files.commit(warnings);
  for (std::size_t i = said; i < warnings.size(); ++i) grading.progress.say(warnings[i]);
  grading.progress.say("Wrote " + join(names, ", ") + ".");
  return counts;
}

}  // namespace

ClassCounts gradeClass(const ClassRun& grading, const std::vector<Submission>& submissions,
                       const std::vector<std::string>& warnings) {
  for (const auto& entry : grading.course.overrides) {
    requireWithinRubric(entry.second, grading.marker.rubric(), grading.course.reportPoints);
  }
  for (const std::string& warning : warnings) grading.progress.say(warning);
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
  const std::map<std::string, Result> faults = gradeAll(grading, due, reference);
  if (grading.isShard) {
    for (const Submission& each : submissions) publish(grading, each, faults, reference);
    return {.faults = faults.size()};
  }
  return gather(grading, submissions, faults, publishReference(grading, reference), warnings);
}

}  // namespace tumble
