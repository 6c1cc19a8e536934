#include "grader/classroom/grading/publication.hpp"

#include <algorithm>

#include "grader/classroom/grading/score_changes.hpp"
#include "grader/classroom/grading/scoring.hpp"
#include "grader/classroom/platforms/hosted_results.hpp"
#include "grader/classroom/reports/class_page.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string referenceFromStudent() {
  return std::string("../") + referenceId;
}

void writeOwnFiles(const Publication& publication, const Result& result,
                   const std::vector<Clip>& model) {
  const Assignment& assignment = publication.assignment;
  const fs::path own = publication.folder.folderOf(result.student.id);
  const std::string handout =
      !publication.hasHandout ? publication.course.handoutUrl
                              : pageLink(referenceFromStudent() + "/" + handoutPage(assignment));
  updateFile(own / "report.html",
             studentPage(result, assignment,
                         {handout, {referenceFromStudent(), model}, {}, "../index.html"}));
  updateFile(own / "junit.xml", junitXml(result));
  if (result.student.id != referenceId) logChange(publication.folder, result);
  updateFile(own / "result.json", toJson(result));
}

bool isReturnable(const Result& result) {
  return result.score && !result.provisional && isAllDigits(result.student.id);
}

/// The gradebook, the class page, and what goes back to the platform. It takes the results one at a
/// time, and no file appears before `commit`.
struct ClassFiles {
  const Publication& publication;
  const Result& reference;
  ClassPage page{publication.assignment, reference};
  const Assignment& assignment = publication.assignment;
  const fs::path& folder = publication.folder.path();
  std::string gradebook{};  ///< without its heading
  std::string canvas{};
  std::optional<ArchiveWriter> feedback{};

  void add(Platform platform, const Result& result) {
    page.add(result);
    gradebook += csvField(result.student.id) + "," + csvField(result.student.name) + "," +
                 statusName(result.status) + "," + (result.score ? showPoints(*result.score) : "");
    for (const Part& part : assignment.parts) gradebook += "," + pointsCell(result, part.id);
    gradebook += "\n";
    if (publication.worksheet != nullptr) publication.worksheet->fill(result);
    if (platform == Platform::Moodle) addMoodleFeedback(result);
    if (platform == Platform::Canvas) addCanvasLine(result);
  }

  void addMoodleFeedback(const Result& result) {
    if (!feedback) feedback.emplace(folder / "feedback.zip");
    // An id that the worksheet does not confirm could send the page to another student.
    const bool doubtful = std::ranges::count(result.attention, "not_uploaded", &Flag::kind) > 0;
    if (!isReturnable(result) || doubtful) return;
    const std::string name = withReplaced(safeName(result.student.name), "_", " ");
    const Surroundings alone{publication.course.handoutUrl,
                             {referenceFromStudent(), reference.clips},
                             folder / result.student.id};
    feedback->add(fmt::format("{}_{}_assignsubmission_file_/report.html", name, result.student.id),
                  studentPage(result, assignment, alone));
  }

  /// A student without a final score gets no line: Canvas takes an empty cell for a change.
  void addCanvasLine(const Result& result) {
    if (canvas.empty()) {
      const std::string& column = publication.course.canvasColumn;
      canvas = csvLine({"Student", "ID", "Section", column.empty() ? assignment.title : column}) +
               csvLine({"Points Possible", "", "", showPoints(result.maxScore)});
    }
    if (!isReturnable(result)) return;
    canvas += fmt::format("{},{},,{}\n", csvField(result.student.name), result.student.id,
                          showPoints(result.score.value_or(0)));
  }

  /// Returns the names of the files, the class page last. It may add to `warnings`.
  std::vector<std::string> commit(const std::vector<Submission>& submissions,
                                  std::vector<std::string>& warnings) {
    std::vector<std::string> names;
    const auto write = [&](const std::string& name, const std::string& content) {
      writeFile(folder / names.emplace_back(name), content);
    };
    std::string heading = "id,name,status,score";
    for (const Part& part : assignment.parts) heading += "," + part.id;
    if (exists(folder / "grades.csv")) {
      listChanges(publication.folder, submissions);
      names.emplace_back("changes.csv");
    }
    write("grades.csv", heading + "\n" + gradebook);
    if (publication.worksheet != nullptr) write("worksheet.csv", publication.worksheet->csv());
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

Result publishReference(const Publication& publication, const Result& found) {
  Course plain{.reportPoints = publication.course.reportPoints};
  if (plain.reportPoints > 0) plain.overrides[referenceId].report = plain.reportPoints;
  Result result = scored(found, {found.student}, publication.rubric, plain);
  writeOwnFiles(publication, result, {});
  return result;
}

}  // namespace

Result publishStudent(const Publication& publication, const Result& found,
                      const Submission& submission, const std::vector<Clip>& model) {
  Result result =
      scored(found, submission, publication.rubric, publication.course, publication.book);
  writeOwnFiles(publication, result, model);
  return result;
}

ClassCounts publishClass(const Publication& publication, const Roster& roster,
                         const Result& foundForReference) {
  const Result reference = publishReference(publication, foundForReference);
  const std::vector<Submission>& submissions = roster.submissions;
  std::vector<std::string> warnings = roster.warnings;
  const std::size_t said = warnings.size();
  if (const auto others = publication.folder.idsBesides(submissions); !others.empty()) {
    warnings.push_back(fmt::format(
        "The class files leave out earlier results that are not among these inputs ({}): {}",
        others.size(), shortened(join(others, ", "), 200)));
  }
  if (publication.worksheet != nullptr && publication.worksheet->maxGrade() != reference.maxScore) {
    warnings.push_back(
        fmt::format("The worksheet's maximum grade is {}, so scores out of {} are scaled to it.",
                    showPoints(publication.worksheet->maxGrade()), showPoints(reference.maxScore)));
  }
  ClassFiles files{publication, reference};
  ClassCounts counts{.faults = roster.faults.size()};
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    publication.progress.show("gathering the class", i, submissions.size());
    const Result result =
        publishStudent(publication, roster.foundFor(submissions[i].student, publication.folder),
                       submissions[i], reference.clips);
    files.add(submissions[i].platform, result);
    counts.marked += result.score ? 1U : 0U;
    counts.held += !result.score || result.provisional ? 1U : 0U;
    counts.flagged += needsPerson(result) ? 1U : 0U;
  }
  counts.files = files.commit(submissions, warnings);
  for (std::size_t i = said; i < warnings.size(); ++i) publication.progress.say(warnings[i]);
  publication.progress.say("Wrote " + join(counts.files, ", ") + ".");
  writeFile(publication.folder.classState("published"),
            std::to_string(publication.book.all().size()));
  return counts;
}

}  // namespace tumble
