#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "base/input/input_error.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/engine/marks/marker.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/engine/marks/test_program.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// An extension that is left alone is no shortfall. A required part that is left alone is.
ExitCode exitCodeOf(const Result& result, const Assignment& assignment) {
  if (result.status == SubmissionStatus::GraderFault) return GraderBroke;
  bool anyPassed = false;
  for (const CheckResult& check : result.checks) {
    const bool required =
        std::any_of(assignment.parts.begin(), assignment.parts.end(),
                    [&](const Part& part) { return part.required && part.id == partOf(check.id); });
    const bool leftAlone = check.status == CheckStatus::NotAttempted && !required;
    if (check.status != CheckStatus::Passed && !leftAlone) return FellShort;
    anyPassed |= check.status == CheckStatus::Passed;
  }
  return anyPassed && result.compileErrors.empty() ? Success : FellShort;
}

class CheckCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"check",
            "Run the checks on a solution and print its score",
            {"tumble check", "tumble check --watch", "tumble check --html report.html",
             "tumble check --only base.inertia --seed 7", "tumble check --solution hand-in.zip",
             "tumble check --gtest_filter='BaseInertia.*'",
             "gdb --args tumble check --debug --only spheres.bounce.speed"},
            {solutionOption(solution_),
             assignmentOption(assignment_),
             {"--only", &only_, "Only the checks whose id starts with this", "ID"},
             {"--seed", &seed_, "Draw the inputs from this seed (default: 1)", "N"},
             {"--json", &json_, "Also write the result to this file", "FILE"},
             {"--html", &html_, "Also write a report with plots and videos to this file", "FILE"},
             {"--no-videos", &noVideos_, "Leave the videos out of that report"},
             {"--watch", &watch_, "Check again at every save, and show the next thing to fix"},
             {"--sanitize", &sanitize_, "Build with AddressSanitizer and UBSan"},
             debugOption(debug_),
             {"--course", &course_, "Use this course's rubric and secret seed, to replay a mark",
              "DIR"},
             acceptGapsOption(acceptGaps_),
             jobsOption(jobs_)}};
  }

  ExitCode run() override {
    if (debug_ && (sanitize_ || watch_))
      throw InputError("--debug does not go with --sanitize or --watch");
    if (!json_.empty()) requireWritable(json_);
    if (!html_.empty()) requireWritable(html_);
    const Course& course = settings_ = Course::open(course_, assignment_);
    const Profile profile = debug_      ? Profile::Debug
                            : sanitize_ ? Profile::Sanitize
                                        : Profile::Check;
    const Marker marker(assignment_, course.rubricFile, profile, confinementFor(profile));
    MarkingOptions options{seed_.value_or(course.seed), course.seedIsSecret && !seed_, only_, jobs_,
                           debug_};
    if (assignment_ != defaultAssignment) options.replayFlags += " --assignment " + assignment_;
    if (!solution_.empty()) options.replayFlags += " --solution " + shellWord(solution_);
    options.viewFlags = options.replayFlags;
    if (!course_.empty()) options.replayFlags += " --course " + shellWord(course_);
    if (sanitize_) options.replayFlags += " --sanitize";

    if (const std::string warning = marker.unlistedChecks(); !warning.empty())
      Progress().say(warning);

    if (hasGoogleTestFlags) {
      if (debug_ || watch_ || !(only_ + json_ + html_).empty()) {
        throw InputError("--gtest flags do not go with --only, --json, --html, --watch or --debug");
      }
      return runAsGoogleTests(marker, solutionNow(marker), options) ? Success : FellShort;
    }
    if (watch_) watch(marker, options);
    const Solution solution = solutionNow(marker);
    const Result result = checkOnce(marker, solution, options);
    fmt::print("{}", fullReport(result, wantsColour()));
    std::fflush(stdout);
    if (!html_.empty() && !noVideos_ && only_.empty() && profile == Profile::Check) {
      addVideos(marker, solution, result);
    }
    if (!html_.empty()) fmt::print("The report is {}\n", printable(html_));
    return exitCodeOf(result, marker.assignment());
  }

 private:
  /// With a course, it is an instructor who runs someone else's code. An archive may be anyone's.
  Confinement confinementFor(Profile profile) const {
    if (profile != Profile::Check) return Confinement::Off;
    if (course_.empty()) {
      return fs::is_regular_file(solution_) ? Confinement::WithGaps : Confinement::Off;
    }
    std::vector<std::string> gaps;
    const Confinement found =
        testedConfinement(Assignment::load(assignment_), {course_}, acceptGaps_, gaps);
    for (const std::string& gap : gaps) Progress().say(gap);
    return found;
  }

  Solution solutionNow(const Marker& marker) const {
    return chosenSolution(solution_, marker.assignment(), course_.empty() ? nullptr : &settings_);
  }

  Result checkOnce(const Marker& marker, const Solution& solution,
                   const MarkingOptions& options) const {
    Progress progress;
    Result result =
        marker.mark(solution, marker.builder().build(solution, jobs_, progress), options, progress);
    holdIfInDoubt(result, marker.rubric().cap);
    fs::path named = fs::weakly_canonical(solution_.empty() ? "student" : solution_);
    if (!named.has_filename()) named = named.parent_path();
    result.student = {named.filename(), named.filename()};
    if (!json_.empty()) writeFile(json_, toJson(result));
    if (!html_.empty()) writeFile(html_, studentPage(result, marker.assignment()));
    return result;
  }

  /// The page is already there to be read while these are made, in a folder beside it.
  void addVideos(const Marker& marker, const Solution& solution, Result result) const {
    Progress progress;
    const std::vector<fs::path> scenes = requiredScenes(marker.assignment(), result);
    const std::string folder = fs::path(html_).stem().string() + "-videos/";
    try {
      const Build build = marker.builder().build(solution, jobs_, progress);
      std::vector<Clip> clips(scenes.size());
      inParallel(scenes.size(), jobs_, [&](std::size_t i) {
        const std::string name = scenes[i].stem();
        clips[i] = filmClip({name, folder + name + ".mp4", folder + name + ".jpg", false, "", ""},
                            *openScene(TomlTable::readFile(scenes[i])), marker, build,
                            fs::path(html_).parent_path(), progress);
      });
      result.clips = clips;
    } catch (const std::runtime_error& error) {
      progress.say(result.notes.emplace_back(std::string("There are no videos: ") + error.what()));
    }
    writeFile(html_, studentPage(result, marker.assignment()));
  }

  /// Looking at the files a few times a second works on every file system, WSL's included.
  [[noreturn]] void watch(const Marker& marker, const MarkingOptions& options) const {
    Solution solution = solutionNow(marker);
    for (;;) {
      const Result result = checkOnce(marker, solution, options);
      fmt::print("{}{}\nWatching {}. Ctrl-C stops.\n", wantsColour() ? "\x1b[H\x1b[2J" : "\n",
                 nextStepReport(result, wantsColour()), printable(solution.folder.string()));
      std::fflush(stdout);
      solution = nextSave(solution, marker);
    }
  }

  /// Waits until the files differ from `last` and have stopped changing.
  Solution nextSave(const Solution& last, const Marker& marker) const {
    for (Solution seen = last;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(seen.files == last.files ? 100 : 30));
      try {
        Solution now = solutionNow(marker);
        if (now.files != last.files && now.files == seen.files) return now;
        seen = std::move(now);
      } catch (const std::runtime_error&) {
        seen = last;  // an editor is between removing a file and writing it again
      }
    }
  }

  std::string solution_;
  std::string assignment_ = defaultAssignment;
  std::string only_;
  std::optional<std::uint64_t> seed_;
  std::string json_;
  std::string html_;
  bool noVideos_ = false;
  std::string course_;
  Course settings_;
  bool acceptGaps_ = false;
  bool watch_ = false;
  bool sanitize_ = false;
  bool debug_ = false;
  int jobs_ = coreCount();
};

const bool checkRegistered = registerSubcommand<CheckCommand>();

}  // namespace
}  // namespace tumble
