// The two commands that run a scene, and write its motion to a file.
#include <cmath>

#include "grader/authoring/exports/bake.hpp"
#include "grader/cli/arguments.hpp"

namespace tumble {
namespace {

/// Starts the scene with the solution, and lets `write` run it.
ExitCode writeMotion(const Arguments& given,
                     const std::function<void(Playback&, Progress&)>& write) {
  const Profile profile = chosenProfile(given);
  const TomlTable file = chosenScene(given.scene, given.sceneOwner);
  const std::unique_ptr<Playback> playback = openScene(file);
  requireWritable(given.out);
  const Marker marker(assignmentOfScene(file), {}, profile);
  const Assignment& assignment = marker.assignment();
  const Solution solution = chosenSolution(given.solution, assignment);

  Progress progress;
  const Build build = buildAndReport(marker.builder(), solution, progress);
  const auto connection = connectionTo(build, profile, marker.rubric().motionCpuSeconds);
  playback->start(*connection, {});
  write(*playback, progress);
  const ExitCode verdict = judgeRun(*playback, assignment, given.scene, progress);
  return build.errors.empty() ? verdict : FellShort;
}

/// If the run breaks, the file has the rows up to that moment.
ExitCode runSimulate(const Arguments& given) {
  return writeMotion(given, [&](Playback& playback, Progress& progress) {
    const Staging staging = playback.staging();
    const auto steps = static_cast<std::size_t>(std::llround(staging.duration / staging.dt));
    const auto every = static_cast<std::size_t>(given.every);
    streamToFile(given.out, [&](std::ostream& stream) {
      stream << playback.csvHeader();
      for (std::size_t step = 0; step <= steps && stream; step += every) {
        playback.advanceTo(static_cast<double>(step) * staging.dt);
        if (!playback.failure().empty()) break;
        stream << playback.csvRows();
        progress.show("simulating", step, steps);
      }
      playback.advanceTo(staging.duration);
    });
  });
}

ExitCode runExport(const Arguments& given) {
  const std::map<std::string, decltype(&writeGlb)> writers{
      {".glb", writeGlb}, {".mel", writeMel}, {".rib", writeRib}};
  const std::string format = lowerCase(fs::path(given.out).extension());
  if (!writers.contains(format)) {
    throw InputError("{}: the name must end in .glb, .mel or .rib", given.out);
  }
  numberFor("--fps", std::to_string(given.framesPerSecond), 1, 1000);
  BakeOptions options{given.framesPerSecond, numberFor("--scale", given.scale, 1e-6, 1e6)};
  if (!given.blur.empty() && format != ".rib") throw InputError("--blur is for .rib files only");
  if (!given.blur.empty()) options.shutter = numberFor("--blur", given.blur, 0, 1);

  return writeMotion(given, [&](Playback& playback, Progress& progress) {
    const Staging staging = playback.staging();
    if (format == ".rib" && given.blur.empty())
      options.shutter = staging.shutter > 0 ? staging.shutter : 0.5;
    BakedScene baked = bake(playback, options, [&](double time) {
      progress.show("simulating", static_cast<std::size_t>(time * given.framesPerSecond),
                    static_cast<std::size_t>(staging.duration * given.framesPerSecond));
    });
    baked.name = printable(fs::path(given.out).stem().string());
    streamToFile(given.out, [&](std::ostream& stream) { writers.at(format)(baked, stream); });
    progress.say("wrote " + given.out);
  });
}

const bool simulateRegistered =
    registerSubcommand({"simulate",
                        "Run a scene and write its trajectory as CSV",
                        {"tumble simulate racket-x --csv racket.csv",
                         "tumble simulate my-scene.toml --csv out.csv --every 10 --release"},
                        {sceneArgument,
                         solutionOption,
                         sceneOwnerOption,
                         {"--csv", &Arguments::out, "The file to write", "FILE", true},
                         {"--every", &Arguments::every, "Write every Nth step only", "N"},
                         releaseOption,
                         debugOption},
                        runSimulate});

const bool exportRegistered = registerSubcommand(
    {"export",
     "Bake a scene's motion for other tools: glTF, a Maya script or RenderMan frames",
     {"tumble export bowling --out bowling.glb",
      "tumble export pendulum --out pendulum.mel --scale 100 --fps 24",
      "tumble export my-scene.toml --out frames.rib --blur 1"},
     {sceneArgument,
      solutionOption,
      sceneOwnerOption,
      {"--out", &Arguments::out, "The file to write: .glb, .mel or .rib", "FILE", true},
      {"--scale", &Arguments::scale, "Units in a metre, such as 100 for centimetres (default: 1)",
       "X"},
      {"--fps", &Arguments::framesPerSecond, "Frames in a simulated second (default: 30)", "N"},
      {"--blur", &Arguments::blur, "For .rib: the share of each frame that the shutter is open",
       "X"},
      releaseOption},
     runExport});

}  // namespace
}  // namespace tumble
