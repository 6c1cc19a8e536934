#include "grader/classroom/grading/publication.hpp"

#include <algorithm>

#include "grader/classroom/grading/score_changes.hpp"
#include "grader/classroom/grading/scoring.hpp"
#include "grader/classroom/grading/small_videos.hpp"
#include "grader/classroom/platforms/feedback.hpp"
#include "grader/classroom/platforms/hosted_results.hpp"
#include "grader/classroom/reports/class_page.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/classroom/reports/student_page.hpp"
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

/// The gradebook, the class page, and what goes back to the platform. It takes the results one at a
/// time, and no file appears before `commit`.
struct ClassFiles {
  const Publication& publication;
  const Result& reference;
  ClassPage page{publication.assignment, reference};
  const Assignment& assignment = publication.assignment;
  const fs::path& folder = publication.folder.path();
  std::string gradebook{};  ///< without its heading
  FeedbackZips feedback{folder, publication.course.feedbackBytes};

  void add(const Submission& submission, const Result& result) {
    page.add(result);
    gradebook += csvField(result.student.id) + "," + csvField(result.student.name) + "," +
                 statusName(result.status) + "," + (result.score ? showPoints(*result.score) : "");
    for (const Part& part : assignment.parts) gradebook += "," + pointsCell(result, part.id);
    gradebook += "\n";
    if (publication.sheet != nullptr) publication.sheet->fill(result);
    if (takesFeedback(submission)) addFeedback(submission, result);
  }

  void addFeedback(const Submission& submission, const Result& result) {
    feedback.begin();
    // An id that Moodle's worksheet does not confirm could send the page to another student.
    const bool doubtful =
        submission.platform == Platform::Moodle && hasFlag(result, "not_uploaded");
    if (!result.score || result.provisional || doubtful || hasFlag(result, "platform_grade"))
      return;
    Surroundings alone{publication.course.handoutUrl,
                       {referenceFromStudent(), reference.clips},
                       folder / result.student.id};
    alone.smallVideos = videosToSend(publication, result);
    std::string report = studentPage(result, assignment, alone);
    if (report.size() > publication.course.feedbackBytes) {
      alone.smallVideos.clear();
      report = studentPage(result, assignment, alone);
    }
    feedback.add(submission, report);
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
    if (publication.sheet != nullptr)
      write(publication.sheet->fileName(), publication.sheet->csv());
    for (const std::string& name : feedback.commit(warnings)) names.push_back(name);
    for (const char* name : {"worksheet.csv", "canvas.csv", "blackboard.csv", "brightspace.csv",
                             "github.csv", "feedback.zip"}) {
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

std::map<std::string, fs::path> videosToSend(const Publication& publication, const Result& result) {
  constexpr std::uint64_t mostBytes = 1'500'000;
  return smallVideos(publication.folder, result,
                     std::min(mostBytes, publication.course.feedbackBytes / 2));
}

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
  const std::optional<double> most =
      publication.sheet != nullptr ? publication.sheet->maximum() : std::nullopt;
  if (most && *most != reference.maxScore) {
    warnings.push_back(
        fmt::format("The worksheet's maximum grade is {}, so scores out of {} are scaled to it.",
                    showPoints(*most), showPoints(reference.maxScore)));
  }
  ClassFiles files{publication, reference};
  ClassCounts counts{.faults = roster.faults.size()};
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    publication.progress.show("gathering the class", i, submissions.size());
    const Result result =
        publishStudent(publication, roster.foundFor(submissions[i].student, publication.folder),
                       submissions[i], reference.clips);
    files.add(submissions[i], result);
    counts.marked += result.score ? 1U : 0U;
    counts.held += !result.score || result.provisional ? 1U : 0U;
    counts.flagged += needsPerson(result) ? 1U : 0U;
  }
  counts.files = files.commit(submissions, warnings);
  for (std::size_t i = said; i < warnings.size(); ++i) publication.progress.say(warnings[i]);
  publication.progress.say("Wrote " + join(counts.files, ", ") + ".");
  publication.folder.noteDecisions(publication.book.all().size());
  return counts;
}

}  // namespace tumble
