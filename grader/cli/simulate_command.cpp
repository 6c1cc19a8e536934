#include <cmath>

#include "grader/cli/arguments.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

class SimulateCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"simulate",
            "Run a scene and write its trajectory as CSV",
            {"tumble simulate racket-x --csv racket.csv",
             "tumble simulate my-scene.toml --csv out.csv --every 10 --release"},
            {sceneArgument(scene_),
             solutionOption(solution_),
             sceneAssignmentOption(assignment_),
             {"--csv", &csv_, "The file to write", "FILE", true},
             {"--every", &every_, "Write every Nth step only", "N"},
             releaseOption(release_),
             debugOption(debug_)}};
  }

  ExitCode run() override {
    const Profile profile = profileFor(release_, debug_);
    const TomlTable file = chosenScene(scene_, assignment_);
    const std::unique_ptr<Playback> playback = openScene(file);
    requireWritable(csv_);
    const Assignment assignment = Assignment::load(assignmentOfScene(file));
    const Solution solution = chosenSolution(solution_, assignment);

    Progress progress;
    const Build build = buildAndReport(Builder(assignment, profile), solution, progress);
    LocalConnection connection(build.library);
    playback->start(connection, {});
    streamToFile(csv_, [&](std::ostream& stream) { writeTrajectory(*playback, stream, progress); });
    const ExitCode verdict = judgeRun(*playback, assignment, scene_, progress);
    return build.errors.empty() ? verdict : FellShort;
  }

 private:
  /// If the run breaks, the file has the rows up to that moment.
  void writeTrajectory(Playback& playback, std::ostream& stream, Progress& progress) const {
    const Staging staging = playback.staging();
    const auto steps = static_cast<std::size_t>(std::llround(staging.duration / staging.dt));
    stream << playback.csvHeader();
    for (std::size_t step = 0; step <= steps && stream; step += static_cast<std::size_t>(every_)) {
      playback.advanceTo(static_cast<double>(step) * staging.dt);
      if (!playback.failure().empty()) break;
      stream << playback.csvRows();
      progress.show("simulating", step, steps);
    }
    playback.advanceTo(staging.duration);
  }

  std::string scene_;
  std::string solution_;
  std::string assignment_;
  std::string csv_;
  int every_ = 1;
  bool release_ = false;
  bool debug_ = false;
};

const bool simulateRegistered = registerSubcommand<SimulateCommand>();

}  // namespace
}  // namespace tumble
