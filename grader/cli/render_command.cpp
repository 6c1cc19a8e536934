#include <algorithm>
#include <tuple>

#include "grader/cli/arguments.hpp"
#include "grader/engine/videos/videos.hpp"

namespace tumble {
namespace {

VideoFormat chosenFormat(const Arguments& given) {
  VideoFormat format;
  if (!given.size.empty()) {
    std::tie(format.width, format.height) = numberPair(lowerCase(given.size), 'x', 4);
    for (const int side : {format.width, format.height}) {
      if (side >= 16 && side <= 8192 && side % 2 == 0) continue;
      throw InputError("--size takes two even numbers from 16 to 8192, such as 1920x1080, not '{}'",
                       given.size);
    }
  }
  numberFor("--fps", std::to_string(given.framesPerSecond), 1, 1000);
  format.framesPerSecond = given.framesPerSecond;
  format.wireframe = given.wireframe;
  if (!given.speed.empty()) format.speed = numberFor("--speed", given.speed, 0.001, 1000);
  if (!given.blur.empty()) format.shutter = numberFor("--blur", given.blur, 0, 1);
  for (const std::string& name : split(given.show, ',')) {
    if (!trimmed(name).empty()) format.overlays.push_back(trimmed(name));
  }
  return format;
}

struct Take {
  std::unique_ptr<Playback> playback;
  fs::path file;
};

ExitCode runRender(const Arguments& given) {
  const VideoFormat format = chosenFormat(given);
  std::string owner = given.sceneOwner;
  std::vector<Take> takes;
  const auto addTake = [&](const fs::path& scene) {
    const TomlTable table = chosenScene(scene, owner);
    owner = assignmentOfScene(table);
    const fs::path file = fs::path(given.out) / (scene.stem().string() + ".mp4");
    if (std::ranges::count(takes, file, &Take::file) > 0) {
      throw InputError("{}: an earlier scene is also written to {}", scene.string(), file.string());
    }
    takes.push_back({openScene(table), file});
    const std::vector<std::string> known = takes.back().playback->overlayNames();
    for (const std::string& name : format.overlays) {
      if (std::ranges::count(known, name) > 0) continue;
      throw InputError("--show: {} has no '{}' to show; it has: {}", scene.string(), name,
                       known.empty() ? "nothing" : join(known, ", "));
    }
  };
  for (const std::string& scene : given.inputs) addTake(sceneFileFor(scene, owner));
  requireWritable(fs::path(given.out) / "video.mp4");
  requireVideoSupport();
  const Marker marker(owner.empty() ? defaultAssignment : owner, {}, chosenProfile(given));
  const Solution solution = chosenSolution(given.solution, marker.assignment());
  Progress progress;
  const Build build = buildAndReport(marker.builder(), solution, progress);
  if (given.inputs.empty()) {
    const Result result = marker.mark(solution, build, {.jobs = given.jobs}, progress);
    for (const fs::path& file : requiredScenes(marker.assignment(), result)) addTake(file);
  }
  if (takes.empty()) progress.say("No part is attempted yet, so there is no video to render.");

  std::vector<ExitCode> verdicts(takes.size());
  inParallel(takes.size(), videoJobs(given.jobs), [&](std::size_t i) {
    film(*takes[i].playback, marker, build, takes[i].file, progress, format);
    progress.say("wrote " + takes[i].file.string());
    verdicts[i] = judgeRun(*takes[i].playback, marker.assignment(), takes[i].file.stem(), progress);
  });
  return takes.empty() || !build.errors.empty() ? FellShort : std::ranges::max(verdicts);
}

const bool renderRegistered = registerSubcommand(
    {"render",
     "Write videos of scenes; it needs no display",
     {"tumble render --out my-videos", "tumble render billiards my-scene.toml --out my-videos",
      "tumble render bowling --speed 0.25 --show contacts,normals --out slow",
      "tumble render pendulum --size 1920x1080 --fps 60 --blur 0.5 --out large"},
     {{"SCENE", &Arguments::inputs,
       "Scene files or names (default: the required videos of the parts attempted)"},
      solutionOption,
      {"--assignment", &Arguments::sceneOwner, assignmentOption.help, "NAME"},
      {"--out", &Arguments::out, "The folder to write SCENE.mp4 in", "DIR", true},
      {"--size", &Arguments::size, "In pixels (default: 1280x720)", "WxH"},
      {"--fps", &Arguments::framesPerSecond, "Frames a second, whatever dt is (default: 30)", "N"},
      {"--speed", &Arguments::speed, "Simulated seconds in a second of video; 0.25 is slow motion",
       "X"},
      {"--blur", &Arguments::blur, "Blur motion over this share of each frame, from 0 to 1", "X"},
      {"--show", &Arguments::show,
       "Draw these over it: contacts, normals, impulses, anchors, layers", "A,B"},
      {"--wireframe", &Arguments::wireframe, "Draw edges only, so that contacts show"},
      releaseOption,
      jobsOption},
     runRender});

}  // namespace
}  // namespace tumble
