#include <algorithm>

#include "grader/classroom/grading/class_run.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/handout.hpp"

namespace tumble {
namespace {

constexpr std::uintmax_t maxWorksheetBytes = 64 << 20;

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

Worksheet openWorksheet(const std::string& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError("{}: {}", file, error.message());
  if (size > maxWorksheetBytes) {
    throw InputError("{}: a worksheet may have at most {} MiB", file, maxWorksheetBytes >> 20);
  }
  return {readFile(file), file};
}

/// Matches the submissions with the worksheet and the overrides. Returns what is wrong with the run
/// as a whole, and could put wrong marks on the platform unnoticed.
std::vector<std::string> matchWithCourse(const Course& course, Intake& intake,
                                         Worksheet* worksheet) {
  std::vector<std::string> warnings = intake.warnings;
  if (worksheet != nullptr) {
    for (const std::string& text : worksheet->match(intake.submissions)) warnings.push_back(text);
  }
  if (!course.seedIsSecret) warnings.emplace_back(publicSeedWarning);
  if (course.late.percentPerDay > 0 && (worksheet == nullptr || !worksheet->tellsLateness())) {
    warnings.emplace_back(
        "Lateness is read from a Moodle worksheet in English or German. Without one, only "
        "days_late in overrides.toml brings a penalty.");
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
  const Course course = Course::open(given.course, given.assignment);
  Intake intake = findSubmissions(given.inputs);
  std::optional<Worksheet> sheet;
  if (!given.worksheet.empty()) sheet = openWorksheet(given.worksheet);
  Worksheet* worksheet = sheet ? &*sheet : nullptr;
  std::vector<std::string> warnings = matchWithCourse(course, intake, worksheet);
  const bool isShard = !given.shard.empty();
  if (isShard) intake.submissions = shardOf(intake.submissions, given.shard);

  const Marker marker(given.assignment, course.rubricFile, Profile::Check,
                      testedConfinement(given, warnings));
  const ResultsFolder folder(given.out, intake.submissions, isShard);
  if (const std::string text = marker.unlistedChecks(); !text.empty()) warnings.push_back(text);
  if (!marker.builder().compiler().second()) {
    warnings.emplace_back(
        "Only one of g++ and clang++ is installed, so code that only the other takes will not "
        "compile. Install both.");
  }
  Progress progress;
  const ClassRun classRun{marker,          course,    folder,
                          progress,        worksheet, given.jobs,
                          !given.noVideos, isShard,   docsFor(marker, progress)};
  const ClassCounts counts = gradeClass(classRun, intake.submissions, warnings);
  if (isShard) {
    progress.say("When every shard is done, the same command without --shard gathers the class.");
  } else {
    fmt::print("Marked {} of {}; to look at: {}. Open {}\n", counts.marked,
               intake.submissions.size(), counts.flagged,
               (fs::path(given.out) / "index.html").string());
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
     "Grade submissions, or a whole Moodle or Canvas download",
     {"tumble grade download.zip --course course --worksheet grades.csv --out marks",
      "tumble grade submissions/* --out marks --no-videos"},
     {inputsArgument,
      {"--out", &Arguments::out, "The folder for the results; a second run resumes there", "DIR",
       true},
      {"--worksheet", &Arguments::worksheet, "Moodle's grading worksheet, to fill in", "CSV"},
      courseOption,
      assignmentOption,
      {"--no-videos", &Arguments::noVideos, "Only mark; a later run can add the videos"},
      {"--shard", &Arguments::shard, "Grade only the Kth of N shares, and write no class files",
       "K/N"},
      acceptGapsOption,
      jobsOption},
     runGrade});

}  // namespace
}  // namespace tumble
