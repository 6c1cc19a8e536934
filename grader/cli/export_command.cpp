#include <fmt/core.h>

#include <map>

#include "base/input/input_error.hpp"
#include "grader/authoring/exports/formats.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class ExportCommand : public Subcommand {
 public:
  Manual manual() override {
    return {
        "export",
        "Bake a scene's motion for other tools: glTF, a Maya script or RenderMan frames",
        {"tumble export bowling --out bowling.glb",
         "tumble export pendulum --out pendulum.mel --scale 100 --fps 24",
         "tumble export my-scene.toml --out frames.rib --blur 1"},
        {sceneArgument(scene_),
         solutionOption(solution_),
         sceneAssignmentOption(assignment_),
         {"--out", &out_, "The file to write: .glb, .mel or .rib", "FILE", true},
         {"--scale", &scale_, "Units in a metre, such as 100 for centimetres (default: 1)", "X"},
         {"--fps", &framesPerSecond_, "Frames in a simulated second (default: 30)", "N"},
         {"--blur", &blur_, "For .rib: the share of each frame that the shutter is open", "X"},
         releaseOption(release_)}};
  }

  ExitCode run() override {
    const std::map<std::string, decltype(&writeGlb)> writers{
        {".glb", writeGlb}, {".mel", writeMel}, {".rib", writeRib}};
    const std::string format = lowerCase(fs::path(out_).extension());
    if (!writers.contains(format)) {
      throw InputError(fmt::format("{}: the name must end in .glb, .mel or .rib", out_));
    }
    const TomlTable file = chosenScene(scene_, assignment_);
    const std::unique_ptr<Playback> playback = openScene(file);
    const BakeOptions options = readOptions(format, playback->staging());
    requireWritable(out_);
    const Assignment assignment = Assignment::load(assignmentOfScene(file));
    const Solution solution = chosenSolution(solution_, assignment);

    Progress progress;
    const Build build =
        buildAndReport(Builder(assignment, profileFor(release_, false)), solution, progress);
    LocalConnection connection(build.library);
    playback->start(connection, {});
    const auto frameAt = [&](double time) {
      return static_cast<std::size_t>(time * framesPerSecond_);
    };
    BakedScene baked = bake(*playback, options, [&](double time) {
      progress.show("simulating", frameAt(time), frameAt(playback->staging().duration));
    });
    baked.name = printable(fs::path(out_).stem().string());

    streamToFile(out_, [&](std::ostream& stream) { writers.at(format)(baked, stream); });
    progress.say("wrote " + out_);
    const ExitCode verdict = judgeRun(*playback, assignment, scene_, progress);
    return build.errors.empty() ? verdict : FellShort;
  }

 private:
  BakeOptions readOptions(const std::string& format, const Staging& staging) const {
    numberFor("--fps", std::to_string(framesPerSecond_), 1, 1000);
    BakeOptions options{framesPerSecond_, numberFor("--scale", scale_, 1e-6, 1e6), 0};
    if (format == ".rib") options.shutter = staging.shutter > 0 ? staging.shutter : 0.5;
    if (blur_.empty()) return options;
    if (format != ".rib") throw InputError("--blur is for .rib files only");
    options.shutter = numberFor("--blur", blur_, 0, 1);
    return options;
  }

  std::string scene_;
  std::string solution_;
  std::string assignment_;
  std::string out_;
  std::string scale_ = "1";
  std::string blur_;
  int framesPerSecond_ = 30;
  bool release_ = false;
};

const bool exportRegistered = registerSubcommand<ExportCommand>();

}  // namespace
}  // namespace tumble
