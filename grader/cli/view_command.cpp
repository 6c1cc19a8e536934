#include <cstdlib>

#include "base/graphics/viewer.hpp"
#include "base/input/input_error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/worker/local_connection.hpp"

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

class ViewCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"view",
            "Watch a scene in a window",
            {"tumble view billiards", "tumble view my-scene.toml --paused"},
            {sceneArgument(scene_),
             solutionOption(solution_),
             {"--paused", &paused_, "Start paused"},
             releaseOption(release_),
             debugOption(debug_)}};
  }

  ExitCode run() override {
    const Profile profile = profileFor(release_, debug_);
    const TomlTable file = TomlTable::readFile(sceneFileFor(scene_, defaultAssignment));
    const std::unique_ptr<Playback> playback = openScene(file);
    requireDisplay();
    const Assignment assignment = Assignment::load(assignmentOfScene(file));

    Progress progress;
    const Build build = buildAndReport(Builder(assignment, profile),
                                       chosenSolution(solution_, assignment), progress);
    LocalConnection connection(build.library);
    playback->start(connection, {.drawing = true, .contacts = true});
    progress.say("Opening " + scene_ + ". The keys are listed in the window.");
#if TUMBLE_GRAPHICS
    runViewer(*playback, "Tumble: " + scene_, paused_);
#endif
    const ExitCode verdict = judgeRun(*playback, assignment, scene_, progress);
    return build.errors.empty() ? verdict : FellShort;
  }

 private:
  std::string scene_;
  std::string solution_;
  bool paused_ = false;
  bool release_ = false;
  bool debug_ = false;
};

const bool viewRegistered = registerSubcommand<ViewCommand>();

}  // namespace
}  // namespace tumble
