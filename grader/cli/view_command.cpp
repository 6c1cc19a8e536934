#include <fmt/core.h>

#include <cstdlib>

#include "base/input/input_error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/live_scene.hpp"
#include "grader/engine/marks/marker.hpp"
#include "grader/engine/videos/encoder.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

void requireDisplay() {
  if (TUMBLE_GRAPHICS == 0) throw std::runtime_error("this tumble was built without graphics");
#ifdef __linux__
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != 0) return;
  }
  throw InputError(
      "there is no display to open a window on; 'tumble render' makes a video without one");
#endif
}

/// Runs the check in a worker, and stages the scene in which it ended.
Production productionOfCheck(const Marker& marker, const Build& build, const std::string& id,
                             std::uint64_t seed) {
  const Attempt attempt = marker.attempt(id, build, {.seed = seed});
  if (attempt.status == CheckStatus::GraderFault) throw std::runtime_error(attempt.message);
  if (!attempt.exhibit.scene) {
    throw InputError(
        fmt::format("{} has run no scene, so there is nothing to watch. To step through it: "
                    "gdb --args tumble check --debug --only {}",
                    id, id));
  }
  Showing showing{.ghost = attempt.exhibit.ghost, .notice = id + " passes."};
  if (attempt.status == CheckStatus::Passed) return {attempt.exhibit.scene(), showing};

  // The inputs come first in a message, and here they are on the screen.
  std::vector<std::string> lines = split(trimmed(attempt.message), '\n');
  if (lines.size() > 2) lines.erase(lines.begin(), lines.end() - 2);
  if (!attempt.cause.empty())
    lines.push_back("hint: " + marker.assignment().hints.at(attempt.cause));
  showing.notice = printable(fmt::format("{} falls short here.\n{}", id, join(lines, "\n")));
  showing.noticeIsError = true;
  // Running on to a crash or an endless loop would take the window with it.
  showing.pauseAt = attempt.status == CheckStatus::Failed ? attempt.exhibit.time : 0;
  return {attempt.exhibit.scene(), showing};
}

class ViewCommand : public Subcommand {
 public:
  Manual manual() override {
    Option scene = sceneArgument(scene_);
    scene.required = false;
    return {"view",
            "Watch and debug a scene, or a failed check, in a window",
            {"tumble view billiards", "tumble view my-scene.toml --paused",
             "tumble view --check spheres.demo.rolling --seed 7"},
            {scene,
             solutionOption(solution_),
             {"--assignment", &assignment_, "Whose scene or check it is", "NAME"},
             {"--check", &check_, "Open this check's scene, at the moment at which it fails", "ID"},
             {"--seed", &seed_, "The check's seed (default: 1)", "N"},
             {"--paused", &paused_, "Start paused"},
             releaseOption(release_),
             debugOption(debug_)}};
  }

  ExitCode run() override {
    if (scene_.empty() == check_.empty()) {
      throw InputError("view takes either a scene, such as racket-x, or --check and a check's id");
    }
    if (seed_ && check_.empty()) throw InputError("--seed goes with --check");
    const Profile profile = profileFor(release_, debug_);
    const fs::path file = check_.empty() ? sceneFileFor(scene_, assignment_) : fs::path();
    if (check_.empty()) {
      const TomlTable table = chosenScene(scene_, assignment_);
      openScene(table);
      assignment_ = assignmentOfScene(table);
    }
    requireDisplay();
    const Marker marker(assignment_.empty() ? defaultAssignment : assignment_, {}, profile);
    const Solution solution = chosenSolution(solution_, marker.assignment());

    Progress progress;
    LiveScene live(marker.builder(), marker.assignment(), solution, file, [&](const Build& build) {
      if (!check_.empty())
        return productionOfCheck(marker, build, check_, seed_.value_or(defaultSeed));
      return Production{openScene(chosenScene(file, assignment_)), {}};
    });
    const std::string name = check_.empty() ? file.stem().string() : check_;
    ViewerSetup setup{"Tumble: " + printable(name), name,
                      live.open(buildAndReport(marker.builder(), solution, progress)),
                      [&] { return live.poll(); }, recordVideo};
    if (paused_ && !setup.first.pauseAt) setup.first.pauseAt = 0;
    progress.say("Opening " + name + ". The keys are listed in the window.");
#if TUMBLE_GRAPHICS
    runViewer(setup);
#endif
    const ExitCode verdict = judgeRun(live.playback(), marker.assignment(), name, progress);
    return live.allCompiles() ? verdict : FellShort;
  }

 private:
  std::string scene_;
  std::string solution_;
  std::string assignment_;
  std::string check_;
  std::optional<std::uint64_t> seed_;
  bool paused_ = false;
  bool release_ = false;
  bool debug_ = false;
};

const bool viewRegistered = registerSubcommand<ViewCommand>();

}  // namespace
}  // namespace tumble
