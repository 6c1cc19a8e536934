// The commands that hand work to other systems: autograders and CI services.
#include "grader/classroom/platforms/bundle.hpp"
#include "grader/classroom/platforms/hosted_results.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/marks/result_json.hpp"

namespace tumble {
namespace {

ExitCode runBundle(const Arguments& given) {
  given.format == "gradescope" ? requireWritable(given.out) : requireNewFolder(given.out);
  const Assignment assignment = Assignment::load(given.assignment);
  const Course course = Course::open(given.course, given.assignment);
  // A slip in the rubric should show now, and not when a student submits.
  if (!given.course.empty())
    Rubric::read(course.rubricFile, assignment, checkIds(given.assignment));
  writeBundle(given.format, assignment, given.course, given.out);
  if (!course.seedIsSecret) fmt::print(stderr, "{}\n", publicSeedWarning);
  fmt::print("Wrote {}. It holds the reference, so keep it from students.\n", given.out);
  return Success;
}

const bool bundleRegistered = registerSubcommand(
    {"bundle",
     "Make the autograder for Gradescope, PrairieLearn or Autolab",
     {"tumble bundle gradescope --course course --out autograder.zip",
      "tumble bundle autolab --course course --out autolab"},
     {{"PLATFORM", &Arguments::format, "gradescope, prairielearn or autolab", "", true},
      {"--out", &Arguments::out, "A zip for Gradescope; for the others, a new folder", "PATH",
       true},
      courseOption,
      assignmentOption},
     runBundle});

constexpr const char* resultFormats = "junit, gradescope, prairielearn or autolab";

ExitCode runConvert(const Arguments& given) {
  const std::map<std::string, std::string (*)(const Result&)> writers{
      {"junit", junitXml},
      {"gradescope", gradescopeResults},
      {"prairielearn", prairieLearnResults},
      {"autolab", autolabResults}};
  if (!writers.contains(given.format)) {
    throw InputError("unknown format '{}'; choose {}", given.format, resultFormats);
  }
  const std::string& file = given.resultFile;
  if (file.empty() == given.problem.empty())
    throw InputError("RESULT is required, or else --unmarked");
  Result result;
  if (file.empty()) {
    result.status = SubmissionStatus::GraderFault;
    result.problem = given.problem;
  } else {
    if (!fs::exists(file) || fs::is_directory(file)) throw InputError(file + ": no such file");
    result = resultFromJson(readFile(file), file);
  }
  fmt::print("{}", writers.at(given.format)(result));
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return Success;
}

const bool convertRegistered = registerSubcommand(
    {"convert",
     "Print a result.json in another system's format",
     {"tumble convert junit result.json > junit.xml"},
     {{"FORMAT", &Arguments::format, resultFormats, "", true},
      {"RESULT", &Arguments::resultFile, "From `tumble grade` or `tumble check --json`"},
      {"--unmarked", &Arguments::problem, "Print a result with no score, for this reason", "TEXT"}},
     runConvert});

}  // namespace
}  // namespace tumble
