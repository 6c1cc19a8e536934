#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include "base/graphics/window/viewer.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/compile/first_error.hpp"
#include "grader/engine/videos/encoder.hpp"

namespace tumble {
namespace {

void requireDisplay() {
  requireGraphics();
  if (!displayName().empty()) return;
  throw InputError(
      "there is no display to open a window on. scripts/view-in-browser shows it in a browser, and "
      "'tumble render' makes a video");
}

/// The window stands still during a step, so an endless one is given up sooner than in a video.
int longestStepIn(const Marker& marker) {
  const Rubric& rubric = marker.rubric();
  return marker.assignment().quickSteps ? 2 * rubric.checkCpuSeconds : rubric.motionCpuSeconds;
}

/// A scene, not yet started, and what to say of it. Without a playback it is a mere notice.
struct Production {
  std::unique_ptr<Playback> playback;
  Showing showing{};  ///< all but its animation
  Build build{};
};

/// The findings and the hint that `tumble check` gives for a failed check.
std::vector<std::string> adviceFromMarking(const Marker& marker, const Solution& solution,
                                           const Build& build, const std::string& id,
                                           std::uint64_t seed) {
  const RubricItem* item = marker.rubric().find(id);
  if (item == nullptr) return {};
  Progress quiet(false);
  const Result result = marker.mark(
      {solution.files, solution.folder, {}}, build,
      {.seed = seed, .only = item->check, .jobs = coreCount(), .findings = true}, quiet);
  const auto check = std::ranges::find(result.checks, item->check, &CheckResult::id);
  return check != result.checks.end() ? adviceOn(*check) : std::vector<std::string>();
}

/// Runs the check in a worker, and stages the scene in which it ended.
Production productionOfCheck(const Marker& marker, const Solution& solution, const Build& build,
                             const Arguments& given) {
  const std::string& id = given.check;
  const std::uint64_t seed = given.seed.value_or(defaultSeed);
  const Attempt attempt = marker.attempt(id, build, {.seed = seed});
  if (attempt.status == CheckStatus::GraderFault) throw std::runtime_error(attempt.message);
  if (!attempt.exhibit.scene) {
    throw InputError(
        "{} has run no scene, so there is nothing to watch. To step through it: "
        "gdb --args tumble check --debug --only {}",
        id, id);
  }
  Showing showing{.ghost = attempt.exhibit.ghost, .notice = id + " passes."};
  if (attempt.status == CheckStatus::Passed) return {attempt.exhibit.scene(), showing, build};

  // The inputs come first in a message, and here they are on the screen.
  std::vector<std::string> lines = lastLines(trimmed(attempt.message), 2);
  if (attempt.status == CheckStatus::Failed) {
    for (const std::string& line : adviceFromMarking(marker, solution, build, id, seed))
      lines.push_back(line);
  }
  showing.notice = printable(fmt::format("{} falls short here.\n{}", id, join(lines, "\n")));
  showing.noticeIsError = true;
  std::unique_ptr<Playback> playback = attempt.exhibit.scene();
  // Under a debugger, running on to a crash or an endless loop would take the window with it.
  const double breaksBy = given.debug ? 0 : playback->staging().duration;
  showing.pauseAt = attempt.status == CheckStatus::Failed ? attempt.exhibit.time : breaksBy;
  return {std::move(playback), showing, build};
}

/// Keeps a window supplied with the newest code and scene that work.
class LiveScene {
 public:
  /// A save of the solution's files, or of `sceneFile` or its script, starts a new build.
  LiveScene(const Arguments& given, const Marker& marker, fs::path sceneFile)
      : given_(given), marker_(marker), sceneFile_(std::move(sceneFile)) {}

  ~LiveScene() {
    closing_ = true;
    if (watcher_.joinable()) watcher_.join();
  }

  /// Loads the first build, and starts watching for saves.
  Showing open(Progress& progress) {
    solution_ = chosenSolution(given_.solution, marker_.assignment());
    const FileTree first = sources();
    Showing showing = load(produce(buildAndReport(marker_.builder(), solution_, progress)));
    watcher_ = std::thread([this, first] { watch(first); });
    return showing;
  }

  /// Loads the newest build, if there is one, or says why there is none.
  std::optional<Showing> poll() {
    const std::lock_guard lock(mutex_);
    if (!news_) return {};
    return load(*std::exchange(news_, std::nullopt));
  }

  /// On what was loaded last.
  ExitCode verdict(const std::string& name, Progress& progress) const {
    const ExitCode ofRun = judgeRun(*playback_, marker_.assignment(), name, progress);
    return errors_.empty() ? ofRun : FellShort;
  }

 private:
  FileTree sources() const {
    FileTree files = solution_.files;
    if (sceneFile_.empty()) return files;
    files[sceneFile_] = readFile(sceneFile_);
    try {
      const NamedFile script = TomlTable::readFile(sceneFile_).file("script", maxSourceBytes);
      files[script.name] = script.bytes;
    } catch (const InputError&) {
      // It has no script, or a fault that opening it will report.
    }
    return files;
  }

  Production produce(const Build& build) const {
    if (sceneFile_.empty()) return productionOfCheck(marker_, solution_, build, given_);
    return {openScene(chosenScene(sceneFile_, marker_.assignment().name)), {}, build};
  }

  Showing load(Production next) {
    Showing showing = std::move(next.showing);
    if (!next.playback) return showing;
    // The playback holds on to its connection for as long as anyone holds the playback.
    const std::shared_ptr connection =
        connectionTo(next.build, chosenProfile(given_), longestStepIn(marker_));
    playback_.reset(next.playback.release(), [connection](Playback* done) { delete done; });
    playback_->start(*connection, {.drawing = true});
    showing.animation = playback_;

    errors_ = next.build.errors;
    if (errors_.empty()) return showing;
    showing.notice = printable(fmt::format("{} does not compile, so it counts as its stub.\n{}",
                                           errors_[0].file, withoutCaret(errors_[0].message)));
    showing.noticeIsError = true;
    return showing;
  }

  void watch(FileTree built) {
    const auto read = [&] {
      solution_.files = chosenSolution(solution_.folder, marker_.assignment()).files;
      return sources();
    };
    for (;;) {
      built = nextSave(built, read, closing_);
      if (closing_) return;
      postNotice("Building…", false);
      try {
        rebuild();
      } catch (const std::exception& error) {
        postNotice(fmt::format("Still running the last good version: {}", error.what()), true);
      }
    }
  }

  void rebuild() {
    Progress quiet(false);
    const Build build =
        marker_.builder().build({solution_.files, solution_.folder, {}}, coreCount(), quiet);
    for (const CompileError& error : build.errors) {
      const std::lock_guard lock(mutex_);
      if (std::ranges::count(errors_, error.file, &CompileError::file) > 0) continue;
      throw std::runtime_error(
          fmt::format("{} does not compile.\n{}", error.file, withoutCaret(error.message)));
    }
    Production next = produce(build);
    if (next.showing.notice.empty()) next.showing.notice = "Reloaded.";
    const std::lock_guard lock(mutex_);
    news_ = std::move(next);
  }

  /// A build that the window has not taken yet is not lost to a mere notice.
  void postNotice(const std::string& text, bool isError) {
    const std::lock_guard lock(mutex_);
    if (!news_) news_ = Production{nullptr};
    news_->showing.notice = printable(text);
    news_->showing.noticeIsError = isError;
  }

  const Arguments& given_;
  const Marker& marker_;
  fs::path sceneFile_;
  Solution solution_;  ///< once the scene is open, only the watcher uses it
  std::shared_ptr<Playback> playback_;

  std::mutex mutex_;  ///< guards the next two
  std::optional<Production> news_;
  std::vector<CompileError> errors_;  ///< of the files that the running code does without
  std::atomic<bool> closing_ = false;
  std::thread watcher_;
};

ExitCode runView(const Arguments& given) {
  if (given.scene.empty() == given.check.empty()) {
    throw InputError("view takes either a scene, such as racket-x, or --check and a check's id");
  }
  if (given.seed && given.check.empty()) throw InputError("--seed goes with --check");
  const Profile profile = chosenProfile(given);
  std::string owner = given.sceneOwner;
  const fs::path file = given.check.empty() ? sceneFileFor(given.scene, owner) : fs::path();
  if (given.check.empty()) {
    const TomlTable table = chosenScene(given.scene, owner);
    openScene(table);
    owner = assignmentOfScene(table);
  }
  requireDisplay();
  const Marker marker(owner.empty() ? defaultAssignment : owner, {}, profile);

  Progress progress;
  LiveScene live(given, marker, file);
  const std::string name = given.check.empty() ? file.stem().string() : given.check;
  ViewerSetup setup{"Tumble: " + printable(name), name, live.open(progress),
                    [&] { return live.poll(); }, recordVideo};
  if (given.paused && !setup.first.pauseAt) setup.first.pauseAt = 0;
  progress.say("Opening " + name + ". The keys are listed in the window.");
#if TUMBLE_GRAPHICS
  runViewer(setup);
#endif
  return live.verdict(name, progress);
}

const bool viewRegistered = registerSubcommand(
    {"view",
     "Watch and debug a scene, or a failed check, in a window",
     {"tumble view billiards", "tumble view my-scene.toml --paused",
      "tumble view --check spheres.demo.rolling --seed 7"},
     {{"SCENE", &Arguments::scene, sceneArgument.help},
      solutionOption,
      {"--assignment", &Arguments::sceneOwner, "Whose scene or check it is", "NAME"},
      {"--check", &Arguments::check, "Open this check's scene, at the moment at which it fails",
       "ID"},
      {"--seed", &Arguments::seed, "The check's seed (default: 1)", "N"},
      {"--paused", &Arguments::paused, "Start paused"},
      releaseOption,
      debugOption},
     runView});

}  // namespace
}  // namespace tumble
