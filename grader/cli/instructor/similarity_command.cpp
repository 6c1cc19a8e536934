#include <algorithm>

#include "grader/classroom/copying/comparison.hpp"
#include "grader/classroom/copying/layouts.hpp"
#include "grader/classroom/grading/results_folder.hpp"
#include "grader/classroom/submissions/contents.hpp"
#include "grader/cli/arguments.hpp"

namespace tumble {
namespace {

using SolutionUse = std::function<void(const Student&, const Solution&)>;

void forEachSolution(const Intake& intake, const Assignment& assignment, const Course& course,
                     const fs::path& out, std::vector<std::string>& warnings,
                     const SolutionUse& use) {
  Progress progress;
  warnings.insert(warnings.end(), intake.warnings.begin(), intake.warnings.end());
  for (std::size_t done = 0; const Submission& submission : intake.submissions) {
    const Student& student = submission.student;
    progress.show("reading " + student.id, done++, intake.submissions.size());
    const ScratchFolder scratch(out);
    const Contents contents = readContents(submission, assignment, course.limits, scratch.path());
    if (contents.solution) {
      use(student, *contents.solution);
    } else {
      warnings.push_back(student.id + " is left out: " + contents.problem);
    }
  }
}

/// Those of --marks, which must be of this very code.
std::vector<CheckResult> storedChecks(const Arguments& given, const Student& student,
                                      const Solution& solution,
                                      std::vector<std::string>& warnings) {
  const std::optional<Record> record = ResultsFolder(given.marks).load(student.id);
  if (record && record->result.provenance.submissionHash == solution.hash()) {
    return record->result.checks;
  }
  warnings.push_back(
      fmt::format("{} has no result for this code of {}, so their wrong answers are left out.",
                  given.marks, student.id));
  return {};
}

std::unique_ptr<Marker> markerIfPossible(const Arguments& given, const Course& course,
                                         std::vector<std::string>& warnings) try {
  return std::make_unique<Marker>(given.assignment, course.rubricFile, Profile::Check,
                                  testedConfinement(given, warnings));
} catch (const InputError&) {
  throw;
} catch (const std::runtime_error& error) {
  warnings.push_back(std::string("Wrong answers are not compared: ") + error.what());
  return nullptr;
}

ExitCode runSimilarity(const Arguments& given) {
  requireNewFolder(given.out);
  requireOutside(given.out, given.inputs);
  requireOutside(given.out, given.earlier);
  if (!given.marks.empty() && !fs::is_directory(given.marks)) {
    throw InputError(given.marks + ": there is no such folder");
  }
  const Assignment assignment = Assignment::load(given.assignment);
  const Course course = Course::open(given.course, given.assignment);
  const Intake intake = findSubmissions(given.inputs, given.layout);
  // Each year numbers its students afresh.
  std::vector<Intake> years;
  for (const std::string& input : given.earlier)
    years.push_back(findSubmissions({input}, given.layout));

  std::vector<std::string> warnings;
  if (!Detector::isInstalled()) {
    warnings.emplace_back(
        "Code is not compared, as the package similarity-tester is not installed. "
        "Debian 13 lacks it, but that of Debian 12 works there.");
  }
  const auto marker = given.marks.empty() ? markerIfPossible(given, course, warnings) : nullptr;
  DetectorLayouts layouts(assignment, given.out);
  ClassComparison comparison(assignment, given.out);
  const auto checksOf = [&](const Student& student, const Solution& solution) {
    if (!given.marks.empty()) return storedChecks(given, student, solution, warnings);
    if (!marker) return std::vector<CheckResult>();
    Progress silent(false);
    const Build build = marker->builder().build(solution, given.jobs, silent);
    return marker->mark(solution, build, {course.seed, course.seedIsSecret, "", given.jobs}, silent)
        .checks;
  };
  forEachSolution(intake, assignment, course, given.out, warnings,
                  [&](const Student& student, const Solution& solution) {
                    layouts.add(student, solution);
                    comparison.add(student, solution.files, checksOf(student, solution));
                  });
  for (std::size_t i = 0; i < years.size(); ++i) {
    const std::string prefix = fmt::format("earlier-{}/", i + 1);
    forEachSolution(years[i], assignment, course, given.out, warnings,
                    [&](const Student& student, const Solution& solution) {
                      comparison.addSource({prefix + student.id, student.name}, solution.files);
                    });
  }
  layouts.finish();
  comparison.write(given.out, warnings);
  for (const std::string& warning : warnings) Progress().say(warning);
  fmt::print("Open {}\n", (fs::path(given.out) / "index.html").string());
  return Success;
}

const bool similarityRegistered = registerSubcommand(
    {"similarity",
     "Rank pairs of students by the code that they share, and show it side by side",
     {"tumble similarity download.zip --marks marks --out similarity",
      "tumble similarity download.zip --earlier 2025.zip 2024.zip --out similarity"},
     {inputsArgument,
      {"--out", &Arguments::out, "A new folder", "DIR", true},
      {"--earlier", &Arguments::earlier, "Downloads or submissions of earlier years", "INPUT"},
      {"--marks", &Arguments::marks, "Take wrong answers from these results, and run no code",
       "DIR"},
      layoutOption,
      courseOption,
      assignmentOption,
      acceptGapsOption,
      jobsOption},
     runSimilarity});

}  // namespace
}  // namespace tumble
