#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/class_run.hpp"
#include "grader/classroom/platforms/class_files.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/instructor/class_options.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::uintmax_t maxWorksheetBytes = 64 << 20;

/// Every Nth submission, from the Kth on.
std::vector<Submission> shardOf(std::vector<Submission> all, const std::string& shard) {
  const std::vector<std::string> words = split(shard, '/');
  const auto isSmall = [](const std::string& word) { return isAllDigits(word) && word.size() < 7; };
  const bool wellFormed = words.size() == 2 && std::ranges::all_of(words, isSmall);
  const std::size_t first = wellFormed ? std::stoul(words[0]) : 0;
  const std::size_t count = wellFormed ? std::stoul(words[1]) : 0;
  if (first < 1 || first > count) {
    throw InputError(fmt::format("--shard takes K/N with K from 1 to N, not '{}'", shard));
  }
  std::vector<Submission> share;
  for (std::size_t i = first - 1; i < all.size(); i += count) share.push_back(std::move(all[i]));
  return share;
}

Worksheet openWorksheet(const std::string& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError(fmt::format("{}: {}", file, error.message()));
  if (size > maxWorksheetBytes) {
    throw InputError(
        fmt::format("{}: a worksheet may have at most {} MiB", file, maxWorksheetBytes >> 20));
  }
  return {readFile(file), file};
}

/// What is wrong with the run as a whole, and could put wrong marks on the platform unnoticed.
std::vector<std::string> courseWarnings(const Course& course, const Intake& intake,
                                        const Worksheet* worksheet) {
  std::vector<std::string> warnings;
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

std::vector<std::string> graderWarnings(const Marker& marker) {
  std::vector<std::string> warnings;
  if (const std::string text = marker.unlistedChecks(); !text.empty()) warnings.push_back(text);
  if (!marker.builder().compiler().second()) {
    warnings.emplace_back(
        "Only one of g++ and clang++ is installed, so code that only the other takes will not "
        "compile. Install both.");
  }
  return warnings;
}

class GradeCommand : public Subcommand {
 public:
  Manual manual() override {
    return {
        "grade",
        "Grade submissions, or a whole Moodle or Canvas download",
        {"tumble grade download.zip --course course --worksheet grades.csv --out marks",
         "tumble grade submissions/* --out marks --no-videos"},
        {inputsOption(inputs_),
         {"--out", &out_, "The folder for the results; a second run resumes there", "DIR", true},
         {"--worksheet", &worksheet_, "Moodle's grading worksheet, to fill in", "CSV"},
         courseOption(course_),
         assignmentOption(assignment_),
         {"--no-videos", &noVideos_, "Only mark; a later run can add the videos"},
         {"--shard", &shard_, "Grade only the Kth of N shares, and write no class files", "K/N"},
         acceptGapsOption(acceptGaps_),
         jobsOption(jobs_)}};
  }

  ExitCode run() override {
    requireWritable(fs::path(out_) / "grades.csv");
    requireOutside(out_, inputs_);
    const Course course = Course::open(course_, assignment_);
    Intake intake = findSubmissions(inputs_);
    flagUnreturnable(intake.submissions);
    std::optional<Worksheet> sheet;
    if (!worksheet_.empty()) sheet = openWorksheet(worksheet_);
    Worksheet* worksheet = sheet ? &*sheet : nullptr;
    warn(intake.warnings);
    if (worksheet != nullptr) warn(worksheet->match(intake.submissions));
    warn(courseWarnings(course, intake, worksheet));
    const bool isShard = !shard_.empty();
    if (isShard) intake.submissions = shardOf(std::move(intake.submissions), shard_);

    const Marker marker(assignment_, course.rubricFile, Profile::Check, confinement());
    const ResultsFolder folder(out_, intake.submissions, isShard);
    warn(graderWarnings(marker));
    Progress progress;
    ClassRun classRun(marker, course, folder, {jobs_, !noVideos_, isShard}, progress);
    for (const std::string& warning : warnings_) progress.say(warning);
    classRun.grade(intake.submissions);
    if (isShard) {
      for (const Submission& submission : intake.submissions) classRun.publish(submission);
      progress.say("When every shard is done, the same command without --shard gathers the class.");
    } else {
      const Result reference = classRun.publishReference();
      const std::size_t said = warnings_.size();
      warnOfOmissions(folder, intake, reference, worksheet);
      ClassFiles files(folder.path(), marker.assignment(), course, reference, worksheet);
      gather(classRun, intake, files, said, progress);
    }
    if (classRun.faults() == 0) return Success;
    progress.say(fmt::format("The grader failed on {} of them. The same command tries those again.",
                             classRun.faults()));
    return GraderBroke;
  }

 private:
  void warn(const std::vector<std::string>& more) {
    warnings_.insert(warnings_.end(), more.begin(), more.end());
  }

  Confinement confinement() {
    std::vector<fs::path> secrets{fs::exists(out_) ? fs::path(out_)
                                                   : fs::absolute(out_).parent_path()};
    secrets.insert(secrets.end(), inputs_.begin(), inputs_.end());
    if (!course_.empty()) secrets.emplace_back(course_);
    if (!worksheet_.empty()) secrets.emplace_back(worksheet_);
    std::vector<std::string> gaps;
    const Confinement found =
        testedConfinement(Assignment::load(assignment_), secrets, acceptGaps_, gaps);
    warn(gaps);
    return found;
  }

  void warnOfOmissions(const ResultsFolder& folder, const Intake& intake, const Result& reference,
                       const Worksheet* worksheet) {
    const std::vector<std::string> others = folder.idsBesides(intake.submissions);
    if (!others.empty()) {
      warn(
          {fmt::format("The class files leave out earlier results that are not among these inputs "
                       "({}): {}",
                       others.size(), shortened(join(others, ", "), 200))});
    }
    if (worksheet != nullptr && worksheet->maxGrade() != reference.maxScore) {
      warn(
          {fmt::format("The worksheet's maximum grade is {}, so scores out of {} are scaled to it.",
                       showPoints(worksheet->maxGrade()), showPoints(reference.maxScore))});
    }
  }

  /// `said` warnings have been shown already.
  void gather(const ClassRun& classRun, const Intake& intake, ClassFiles& files, std::size_t said,
              Progress& progress) {
    std::size_t done = 0;
    std::size_t marked = 0;
    std::size_t flagged = 0;
    for (const Submission& submission : intake.submissions) {
      progress.show("gathering the class", done++, intake.submissions.size());
      const Result result = classRun.publish(submission);
      files.add(submission, result);
      marked += result.score ? 1U : 0U;
      flagged += std::ranges::any_of(result.attention, bearsOnMark) ? 1U : 0U;
    }
    const std::vector<std::string> names = files.commit(warnings_);
    for (std::size_t i = said; i < warnings_.size(); ++i) progress.say(warnings_[i]);
    progress.say("Wrote " + join(names, ", ") + ".");
    fmt::print("Marked {} of {}; to look at: {}. Open {}\n", marked, done, flagged,
               (fs::path(out_) / "index.html").string());
  }

  std::vector<std::string> inputs_;
  std::string out_;
  std::string worksheet_;
  std::string course_;
  std::string assignment_ = defaultAssignment;
  std::string shard_;
  bool noVideos_ = false;
  bool acceptGaps_ = false;
  int jobs_ = coreCount();
  std::vector<std::string> warnings_;
};

const bool gradeRegistered = registerSubcommand<GradeCommand>();

}  // namespace
}  // namespace tumble
