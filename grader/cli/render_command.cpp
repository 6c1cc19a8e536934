#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

void readSize(const std::string& text, VideoFormat& format) {
  const std::vector<std::string> sides = split(lowerCase(text), 'x');
  const auto isGood = [](const std::string& side) {
    const bool isNumber = !side.empty() && side.size() < 5 &&
                          side.find_first_not_of("0123456789") == std::string::npos;
    return isNumber && std::stoi(side) >= 16 && std::stoi(side) <= 8192 && std::stoi(side) % 2 == 0;
  };
  if (sides.size() != 2 || !std::all_of(sides.begin(), sides.end(), isGood)) {
    throw InputError(fmt::format(
        "--size takes two even numbers from 16 to 8192, such as 1920x1080, not '{}'", text));
  }
  format.width = std::stoi(sides[0]);
  format.height = std::stoi(sides[1]);
}

class RenderCommand : public Subcommand {
 public:
  Manual manual() override {
    return {
        "render",
        "Write videos of scenes; it needs no display",
        {"tumble render --out my-videos", "tumble render billiards my-scene.toml --out my-videos",
         "tumble render bowling --speed 0.25 --show contacts,normals --out slow",
         "tumble render pendulum --size 1920x1080 --fps 60 --blur 0.5 --out large"},
        {{"SCENE", &scenes_,
          "Scene files or names (default: the required videos of the parts attempted)"},
         solutionOption(solution_),
         assignmentOption(assignment_),
         {"--out", &out_, "The folder to write SCENE.mp4 in", "DIR", true},
         {"--size", &size_, "In pixels (default: 1280x720)", "WxH"},
         {"--fps", &format_.framesPerSecond, "Frames a second, whatever dt is (default: 30)", "N"},
         {"--speed", &speed_, "Simulated seconds in a second of video; 0.25 is slow motion", "X"},
         {"--blur", &blur_, "Blur motion over this share of each frame, from 0 to 1", "X"},
         {"--show", &show_, "Draw these over it: contacts, normals, impulses, anchors, layers",
          "A,B"},
         {"--wireframe", &format_.wireframe, "Draw edges only, so that contacts show"},
         releaseOption(release_),
         jobsOption(jobs_)}};
  }

  ExitCode run() override {
    readFormat();
    for (const std::string& scene : scenes_) addShot(sceneFileFor(scene, assignment_));
    requireWritable(fs::path(out_) / "video.mp4");
    requireVideoSupport();
    const Marker marker(assignmentName(), {}, profileFor(release_, false));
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
      film(*shots_[i].playback, marker, build, shots_[i].file, progress, format_);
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

  void readFormat() {
    if (!size_.empty()) readSize(size_, format_);
    numberFor("--fps", std::to_string(format_.framesPerSecond), 1, 1000);
    if (!speed_.empty()) format_.speed = numberFor("--speed", speed_, 0.001, 1000);
    if (!blur_.empty()) format_.shutter = numberFor("--blur", blur_, 0, 1);
    for (const std::string& name : split(show_, ',')) {
      if (!trimmed(name).empty()) format_.overlays.push_back(trimmed(name));
    }
  }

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
    const std::vector<std::string> known = shots_.back().playback->overlayNames();
    for (const std::string& name : format_.overlays) {
      if (std::count(known.begin(), known.end(), name) > 0) continue;
      throw InputError(fmt::format("--show: {} has no '{}' to show; it has: {}", scene.string(),
                                   name, known.empty() ? "nothing" : join(known, ", ")));
    }
  }

  std::vector<std::string> scenes_;
  std::string solution_;
  std::string assignment_;
  std::string out_;
  std::string size_, speed_, blur_, show_;
  VideoFormat format_;
  bool release_ = false;
  int jobs_ = coreCount();
  std::vector<Shot> shots_;
};

const bool renderRegistered = registerSubcommand<RenderCommand>();

}  // namespace
}  // namespace tumble
