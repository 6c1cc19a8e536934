#include "grader/classroom/reports/student_page.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/handout.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/engine/marks/gtest_runner.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/engine/videos/videos.hpp"

namespace tumble {
namespace {

/// An extension that is left alone is no shortfall. A required part that is left alone is.
ExitCode exitCodeOf(const Result& result, const Assignment& assignment) {
  if (result.status == SubmissionStatus::GraderFault) return GraderBroke;
  bool anyPassed = false;
  for (const CheckResult& check : result.checks) {
    const bool leftAlone =
        check.status == CheckStatus::NotAttempted && !isRequired(check.id, assignment);
    if (check.status != CheckStatus::Passed && !leftAlone) return FellShort;
    anyPassed |= check.status == CheckStatus::Passed;
  }
  return anyPassed && result.compileErrors.empty() ? Success : FellShort;
}

/// With a course, it is an instructor who runs someone else's code. An archive may be anyone's.
Confinement confinementOfCheck(const Arguments& given) {
  if (given.debug || given.sanitize) return Confinement::Off;
  if (given.course.empty()) {
    return fs::is_regular_file(given.solution) ? Confinement::WithGaps : Confinement::Off;
  }
  std::vector<std::string> gaps;
  const Confinement found = testedConfinement(given, gaps);
  for (const std::string& gap : gaps) Progress().say(gap);
  return found;
}

Result checkOnce(const Arguments& given, const Marker& marker, const Solution& solution,
                 const MarkingOptions& options, const Surroundings& around) {
  Progress progress;
  Result result = marker.mark(solution, marker.builder().build(solution, given.jobs, progress),
                              options, progress);
  holdIfInDoubt(result, marker.rubric().cap);
  fs::path named = fs::weakly_canonical(given.solution.empty() ? "student" : given.solution);
  if (!named.has_filename()) named = named.parent_path();
  result.student = {named.filename(), named.filename()};
  if (!given.json.empty()) writeFile(given.json, toJson(result));
  if (!given.html.empty()) writeFile(given.html, studentPage(result, marker.assignment(), around));
  return result;
}

/// The page is already there to be read while these are made, in a folder beside it.
void addVideos(const Arguments& given, const Marker& marker, const Solution& solution,
               Result result, const Surroundings& around) {
  Progress progress;
  const std::vector<fs::path> scenes = requiredScenes(marker.assignment(), result);
  const std::string folder = fs::path(given.html).stem().string() + "-videos/";
  try {
    const Build build = marker.builder().build(solution, given.jobs, progress);
    std::vector<Clip> clips(scenes.size());
    inParallel(scenes.size(), videoJobs(given.jobs), [&](std::size_t i) {
      const std::string name = scenes[i].stem();
      clips[i] = filmClip({name, folder + name + ".mp4", folder + name + ".jpg", false, "", ""},
                          *openScene(TomlTable::readFile(scenes[i])), marker, build,
                          fs::path(given.html).parent_path(), progress);
    });
    result.clips = clips;
  } catch (const std::runtime_error& error) {
    progress.say(result.notes.emplace_back(std::string("There are no videos: ") + error.what()));
  }
  writeFile(given.html, studentPage(result, marker.assignment(), around));
}

ExitCode runCheck(const Arguments& given) {
  if (given.debug && (given.sanitize || given.watch))
    throw InputError("--debug does not go with --sanitize or --watch");
  if (given.hasGoogleTestFlags &&
      (given.debug || given.watch || !(given.only + given.json + given.html).empty())) {
    throw InputError("--gtest flags do not go with --only, --json, --html, --watch or --debug");
  }
  if (!given.json.empty()) requireWritable(given.json);
  if (!given.html.empty()) requireWritable(given.html);
  const Course course = chosenCourse(given);
  const Profile profile = chosenProfile(given);
  const Marker marker(given.assignment, course.rubricFile, profile, confinementOfCheck(given));
  MarkingOptions options = chosenMarking(given, course);
  options.findings = !given.noFindings;
  if (const std::string text = marker.unlistedChecks(); !text.empty()) Progress().say(text);

  Solution solution;
  const auto readSolutionNow = [&] {
    solution = chosenSolution(given.solution, marker.assignment(),
                              given.course.empty() ? nullptr : &course);
    if (!given.seed) options.seed = course.seedFor(solution);
    return solution.files;
  };
  FileTree files = readSolutionNow();
  if (given.hasGoogleTestFlags)
    return runAsGoogleTests(marker, solution, options) ? Success : FellShort;
  const Surroundings around{given.html.empty() ? "" : handoutBeside(given.html, marker, course)};
  Result result = checkOnce(given, marker, solution, options, around);
  while (given.watch) {
    fmt::print("{}{}\nWatching {}. Ctrl-C stops.\n", wantsColour() ? "\x1b[H\x1b[2J" : "\n",
               nextStepReport(result), printable(solution.folder.string()));
    std::fflush(stdout);
    files = nextSave(files, readSolutionNow);
    result = checkOnce(given, marker, solution, options, around);
  }
  fmt::print("{}", fullReport(result));
  std::fflush(stdout);
  if (!given.html.empty() && !given.noVideos && given.only.empty() && profile == Profile::Check) {
    addVideos(given, marker, solution, result, around);
  }
  if (!given.html.empty()) fmt::print("The report is {}\n", printable(given.html));
  return exitCodeOf(result, marker.assignment());
}

const bool checkRegistered = registerSubcommand(
    {"check",
     "Run the checks on a solution and print its score",
     {"tumble check", "tumble check --watch", "tumble check --html report.html",
      "tumble check --only base.inertia --seed 7", "tumble check --only shape.cpp",
      "tumble check --solution hand-in.zip", "tumble check --gtest_filter='BaseInertia.*'",
      "gdb --args tumble check --debug --only spheres.bounce.speed"},
     {solutionOption,
      assignmentOption,
      {"--only", &Arguments::only,
       "Only the checks whose id starts with this, or those of this source file", "ID|FILE"},
      {"--seed", &Arguments::seed, "Draw the inputs from this seed (default: 1)", "N"},
      {"--json", &Arguments::json, "Also write the result to this file", "FILE"},
      {"--html", &Arguments::html, "Also write a report with plots and videos to this file",
       "FILE"},
      {"--no-videos", &Arguments::noVideos, "Leave the videos out of that report"},
      {"--no-findings", &Arguments::noFindings, "Do not experiment on the code that fails"},
      {"--watch", &Arguments::watch, "Check again at every save, and show the next thing to fix"},
      {"--sanitize", &Arguments::sanitize, "Build with AddressSanitizer and UBSan"},
      debugOption,
      {"--course", &Arguments::course, "Use this course's rubric and secret seed, to replay a mark",
       "DIR"},
      perAttemptOption,
      acceptGapsOption,
      jobsOption},
     runCheck});

}  // namespace
}  // namespace tumble
