#include <algorithm>

#include "grader/classroom/grading/class_run.hpp"
#include "grader/classroom/grading/score_changes.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/handout.hpp"

namespace tumble {
namespace {

/// Every Nth submission, from the Kth on.
std::vector<Submission> shardOf(const std::vector<Submission>& all, const std::string& shard) {
  const auto [first, count] = numberPair(shard, '/', 6);
  if (first < 1 || first > count) {
    throw InputError("--shard takes K/N with K from 1 to N, not '{}'", shard);
  }
  std::vector<Submission> share;
  for (int i = first - 1; i < std::ssize(all); i += count) share.push_back(all.begin()[i]);
  return share;
}

/// Matches the submissions with the worksheet and the overrides. Returns what is wrong with the run
/// as a whole, and could put wrong marks on the platform unnoticed.
std::vector<std::string> matchWithCourse(const Course& course, Intake& intake, GradeSheet* sheet) {
  std::vector<std::string> warnings = intake.warnings;
  if (sheet != nullptr) {
    for (const std::string& text : sheet->match(intake.submissions)) warnings.push_back(text);
  } else if (std::ranges::count(intake.submissions, Platform::Brightspace, &Submission::platform) >
             0) {
    warnings.emplace_back(
        "For brightspace.csv, export the grades with names and give that file as --worksheet.");
  }
  if (!course.seedIsSecret) warnings.emplace_back(publicSeedWarning);
  const auto tellsLateness = [&](const Submission& one) {
    return course.late.daysLate(one.timing) || !one.timing.evidence.empty();
  };
  if (course.late.percentPerDay > 0 && std::ranges::none_of(intake.submissions, tellsLateness)) {
    warnings.emplace_back(
        "Lateness is read from a Moodle worksheet in English or German or, with a deadline in "
        "settings.toml, from a download of Blackboard or Brightspace. Otherwise only days that you "
        "give bring a penalty.");
  }
  for (const auto& entry : course.overrides) {
    const auto isTheirs = [&](const Submission& one) { return one.student.id == entry.first; };
    if (std::ranges::any_of(intake.submissions, isTheirs)) continue;
    warnings.push_back(entry.second.place + " is not among the submissions.");
  }
  return warnings;
}

ExitCode runGrade(const Arguments& given) {
  requireWritable(fs::path(given.out) / "grades.csv");
  requireOutside(given.out, given.inputs);
  const Course course = chosenCourse(given);
  Intake intake = findSubmissions(given.inputs, given.layout);
  std::optional<SheetExport> exported;
  if (!given.worksheet.empty()) exported = {readSheet(given.worksheet), given.worksheet};
  const auto sheet = openGradeSheet(exported, intake.submissions,
                                    course.columnFor(Assignment::load(given.assignment)));
  std::vector<std::string> warnings = matchWithCourse(course, intake, sheet.get());
  const bool isShard = !given.shard.empty();
  if (isShard) intake.submissions = shardOf(intake.submissions, given.shard);

  const Marker marker(given.assignment, course.rubricFile, Profile::Check,
                      testedConfinement(given, warnings));
  const ResultsFolder folder(given.out, intake.submissions, isShard);
  forgetOwnGrades(folder, intake.submissions);
  if (const std::string text = marker.unlistedChecks(); !text.empty()) warnings.push_back(text);
  if (!marker.builder().compiler().second()) {
    warnings.emplace_back(
        "Only one of g++ and clang++ is installed, so code that only the other takes will not "
        "compile. Install both.");
  }
  Progress progress;
  const ClassRun classRun{marker,          course,      folder,
                          progress,        sheet.get(), given.jobs,
                          !given.noVideos, isShard,     docsFor(marker, course, progress),
                          exported};
  const ClassCounts counts = gradeClass(classRun, intake.submissions, warnings);
  if (isShard) {
    progress.say("When every shard is done, the same command without --shard gathers the class.");
  } else {
    fmt::print("Marked {} of {}; to look at: {}. Open {}\n", counts.marked,
               intake.submissions.size(), counts.flagged,
               (fs::path(given.out) / "index.html").string());
    std::fflush(stdout);
    if (counts.flagged > 0 && !given.course.empty()) {
      progress.say(fmt::format("To settle those, run: tumble desk {} --course {}",
                               shellWord(given.out), shellWord(given.course)));
    }
  }
  if (counts.faults == 0) return Success;
  progress.say(fmt::format("The grader failed on {} of them. The same command tries those again.",
                           counts.faults));
  return GraderBroke;
}

const bool gradeRegistered = registerSubcommand(
    {"grade",
     "Grade submissions, or a platform's whole download",
     {"tumble grade download.zip --course course --worksheet grades.csv --out marks",
      "tumble grade submissions/* --out marks --no-videos"},
     {inputsArgument,
      {"--out", &Arguments::out, "The folder for the results; a second run resumes there", "DIR",
       true},
      {"--worksheet", &Arguments::worksheet,
       "Moodle's grading worksheet or another platform's exported gradebook, to fill in", "CSV"},
      layoutOption,
      courseOption,
      assignmentOption,
      {"--no-videos", &Arguments::noVideos, "Only mark; a later run can add the videos"},
      {"--shard", &Arguments::shard, "Grade only the Kth of N shares, and write no class files",
       "K/N"},
      perAttemptOption,
      acceptGapsOption,
      jobsOption},
     runGrade});

}  // namespace
}  // namespace tumble
