#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"
#include "grader/video/videos.hpp"

namespace tumble {
namespace {

class RenderCommand : public Subcommand {
 public:
  Manual manual() override {
    return {
        "render",
        "Write videos of scenes; it needs no display",
        {"tumble render --out my-videos", "tumble render billiards my-scene.toml --out my-videos"},
        {{"SCENE", &scenes_,
          "Scene files or names (default: the required videos of the parts attempted)"},
         solutionOption(solution_),
         assignmentOption(assignment_),
         {"--out", &out_, "The folder to write SCENE.mp4 in", "DIR", true},
         jobsOption(jobs_)}};
  }

  ExitCode run() override {
    for (const std::string& scene : scenes_) addShot(sceneFileFor(scene, assignmentName()));
    requireWritable(fs::path(out_) / "video.mp4");
    requireVideoSupport();
    const Marker marker(assignmentName(), {}, Profile::Check);
    const Solution solution = chosenSolution(solution_, marker.assignment());
    Progress progress;
    const Build build = buildAndReport(marker.builder(), solution, progress);
    if (scenes_.empty()) {
      const Result result = marker.mark(solution, build, {.jobs = jobs_}, progress);
      for (const fs::path& file : requiredScenes(marker.assignment(), result)) addShot(file);
    }
    if (shots_.empty()) progress.say("No part is attempted yet, so there is no video to render.");

    std::vector<ExitCode> verdicts(shots_.size());
    inParallel(shots_.size(), jobs_, [&](std::size_t i) {
      film(*shots_[i].playback, marker, build, shots_[i].file, progress);
      progress.say("wrote " + shots_[i].file.string());
      verdicts[i] =
          judgeRun(*shots_[i].playback, marker.assignment(), shots_[i].file.stem(), progress);
    });
    if (shots_.empty() || !build.errors.empty()) return FellShort;
    return *std::max_element(verdicts.begin(), verdicts.end());
  }

 private:
  struct Shot {
    std::unique_ptr<Playback> playback;
    fs::path file;
  };

  std::string assignmentName() const {
    return assignment_.empty() ? defaultAssignment : assignment_;
  }

  void addShot(const fs::path& scene) {
    const TomlTable table = TomlTable::readFile(scene);
    if (assignment_.empty()) assignment_ = assignmentOfScene(table);
    if (assignmentOfScene(table) != assignment_) {
      table.fail("assignment", fmt::format("this scene is not for the assignment {}", assignment_));
    }
    const fs::path file = fs::path(out_) / (scene.stem().string() + ".mp4");
    if (std::any_of(shots_.begin(), shots_.end(),
                    [&](const Shot& shot) { return shot.file == file; })) {
      throw InputError(
          fmt::format("{}: an earlier scene is also written to {}", scene.string(), file.string()));
    }
    shots_.push_back({openScene(table), file});
  }

  std::vector<std::string> scenes_;
  std::string solution_;
  std::string assignment_;
  std::string out_;
  int jobs_ = coreCount();
  std::vector<Shot> shots_;
};

const bool renderRegistered = registerSubcommand<RenderCommand>();

}  // namespace
}  // namespace tumble
