// Runs the scenes of videos/advanced/ in both of our solutions, in Bullet and in ODE, and prints
// their errors and CPU time per step side by side. `--benchmark_filter=SCENE/ENGINE` picks some.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <functional>
#include <map>

#include "grader/engine/compile/builder.hpp"
#include "grader/rigid-bodies/tests/cases.hpp"
#include "grader/rigid-bodies/tests/measures.hpp"
#include "grader/system/installation.hpp"

namespace tumble::rigid {
namespace {

constexpr int tunedSubsteps = 8;
constexpr double mostSecondsPerStep = 0.5;  // an engine that takes longer is given up on
constexpr std::size_t stepsPerSample = 10;  // of a pit's overlap

struct Contestant {
  std::string name;
  std::function<std::unique_ptr<Engine>(const Scene&)> start;
};

/// Gives up on an engine that is too slow to wait for.
class Impatient : public Engine {
 public:
  explicit Impatient(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

  void advance(std::size_t steps) override {
    const std::clock_t before = std::clock();
    engine_->advance(steps);
    credit_ += mostSecondsPerStep * static_cast<double>(steps) -
               static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    if (credit_ < 0) throw std::runtime_error("too slow");
    credit_ = std::min(credit_, mostCredit);
  }

  void read(std::vector<RigidBody>& bodies) override { engine_->read(bodies); }

 private:
  static constexpr double mostCredit = 3;  // s

  std::unique_ptr<Engine> engine_;
  double credit_ = mostCredit;
};

/// Compiled as `tumble simulate --release` compiles it, when it is first needed.
Contestant solutionIn(const std::string& name, const std::string& folder) {
  return {name, [folder, library = std::filesystem::path()](const Scene& scene) mutable {
            if (library.empty()) {
              const Assignment assignment = Assignment::load("rigid-bodies");
              const Solution solution = readSolution(sourceFolder() / folder, assignment);
              Progress progress;
              const Build build =
                  Builder(assignment, Profile::Release).build(solution, 1, progress);
              if (!build.errors.empty()) throw std::runtime_error(build.errors[0].message);
              library = build.library;
            }
            return solutionEngine(library, scene);
          }};
}

std::vector<Contestant> everyContestant() {
  return {solutionIn("advanced", "reference/advanced"),
          solutionIn("plain", "reference/rigid-bodies"),
          {"bullet", [](const Scene& scene) { return bulletEngine(scene, 1); }},
          {"bullet_x8", [](const Scene& scene) { return bulletEngine(scene, tunedSubsteps); }},
          {"ode", [](const Scene& scene) { return odeEngine(scene, 1); }},
          {"ode_x8", [](const Scene& scene) { return odeEngine(scene, tunedSubsteps); }}};
}

/// The table's cells by engine, in the order that the rows were first met.
std::vector<std::pair<std::string, std::map<std::string, std::string>>> tableRows;

void note(const std::string& row, const Contestant& contestant, const std::string& text) {
  auto found = std::find_if(tableRows.begin(), tableRows.end(),
                            [&](const auto& entry) { return entry.first == row; });
  if (found == tableRows.end()) found = tableRows.insert(found, {row, {}});
  found->second[contestant.name] = text;
}

std::string rounded(double value) {
  if (value < 0.0005) return "0";
  return fmt::format("{:.{}f}", value, value >= 10 ? 0 : value >= 1 ? 1 : value >= 0.1 ? 2 : 3);
}

double millisecondsPerStep(const EngineRun& trial) {
  return 1000 * trial.cpuSeconds / static_cast<double>(trial.steps);
}

double heapMegabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

double runCase(benchmark::State& state, const Case& known, const Contestant& contestant) {
  const std::string row = fmt::format("{}, {} (target {})", known.name, known.unit, known.target);
  note(row, contestant, "gave up");
  const Scene scene = advancedScene(known.scene);
  EngineRun trial(scene, std::make_unique<Impatient>(contestant.start(scene)));
  const double error = state.counters["error"] = known.error(trial);
  note(row, contestant,
       fmt::format("{}{} ({})", error <= known.target ? "" : "✗ ", rounded(error),
                   rounded(millisecondsPerStep(trial))));
  return millisecondsPerStep(trial);
}

double runPit(benchmark::State& state, const std::string& name, const Scene& scene,
              const Contestant& contestant) {
  note(name + ", ms a step", contestant, "gave up");
  contestant.start({});  // a solution keeps its last scene until it is given another
  const double unloaded = heapMegabytes();
  auto engine = std::make_unique<Impatient>(contestant.start(scene));
  const double loaded = heapMegabytes();
  EngineRun trial(scene, std::move(engine));
  const double notTheEngines = unloaded + heapMegabytes() - loaded;
  double deepest = 0, last = 0, megabytes = 0;
  while (trial.next(stepsPerSample)) {
    megabytes = std::max(megabytes, heapMegabytes() - notTheEngines);
    last = 1000 * deepestOverlap(trial.now);
    deepest = std::max(deepest, last);
  }
  state.counters = {{"deepest_mm", deepest}, {"last_mm", last}, {"MB", megabytes}};
  note(name + ", ms a step", contestant, rounded(millisecondsPerStep(trial)));
  note(name + ", overlap in mm: deepest; at the end", contestant,
       rounded(deepest) + "; " + rounded(last));
  note(name + ", heap in MB", contestant, rounded(megabytes));
  return millisecondsPerStep(trial);
}

/// The first n³ balls of the pit of 1,000, with its walls drawn in to fit.
Scene smallPit(int n) {
  Scene scene = advancedScene("pit-1000");
  const double corner = -1.125 + 0.25 * (n - 0.5);
  std::erase_if(scene.bodies, [&](const SceneBody& entry) {
    return !entry.body.fixed && (entry.body.position - Vec3(0, 1.425, 0)).maxCoeff() > corner;
  });
  for (SceneBody& entry : scene.bodies) {
    if (entry.body.fixed) entry.body.position = entry.body.position.cwiseMin(corner + 0.05);
  }
  return scene;
}

/// 200 balls roll on the same hills, which are cut into about that many triangles.
double runHills(double triangles, const Contestant& contestant) {
  const auto cells = static_cast<std::size_t>(std::lround(std::sqrt(triangles / 2)));
  TriangleMesh hills;
  hills.addGrid(cells + 1, cells + 1, [&](std::size_t i, std::size_t j) {
    const double x = 60 * static_cast<double>(i) / static_cast<double>(cells) - 30;
    const double z = 60 * static_cast<double>(j) / static_cast<double>(cells) - 30;
    return Vec3(x, 0.003 * (x * x + z * z) + 0.3 * std::sin(x / 2) * std::cos(z / 3), z);
  });
  Scene scene;
  scene.bodies.push_back({meshBody(Mesh(std::move(hills)))});
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 20; ++column) {
      scene.bodies.push_back({ballAt({2.1 * column - 20, 3.5, 4.1 * row - 18}, 0.15, 1)});
      scene.bodies.back().body.friction = 0.5;
    }
  }
  EngineRun trial(scene, contestant.start(scene));
  trial.finish();
  note(fmt::format("hills of {} triangles, ms a step", triangles), contestant,
       rounded(millisecondsPerStep(trial)));
  return millisecondsPerStep(trial);
}

/// One iteration is one whole run. Its manual time is the CPU time of a step.
void offer(const std::string& name, std::function<double(benchmark::State&)> run) {
  const auto measure = [run = std::move(run)](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        state.SetIterationTime(run(state) / 1000);
      } catch (const std::exception& fault) {
        state.SkipWithError(fault.what());
      }
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void printTable(const std::vector<Contestant>& contestants) {
  std::string head = "| Error (CPU ms a step) |", rule = "|---|";
  for (const Contestant& contestant : contestants) {
    head += " " + contestant.name + " |";
    rule += "---|";
  }
  fmt::print("\n{}\n{}\n", head, rule);
  for (auto& [row, cells] : tableRows) {
    fmt::print("| {} |", row);
    for (const Contestant& contestant : contestants) fmt::print(" {} |", cells[contestant.name]);
    fmt::print("\n");
  }
}

}  // namespace
}  // namespace tumble::rigid

int main(int argc, char** argv) {
  using namespace tumble::rigid;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const std::vector<Contestant> contestants = everyContestant();
  for (const Case& known : knownCases()) {
    for (const Contestant& contestant : contestants) {
      offer(known.name + "/" + contestant.name,
            [&](benchmark::State& state) { return runCase(state, known, contestant); });
    }
  }
  std::vector<std::pair<std::string, Scene>> pits;
  for (const int n : {5, 6, 7}) pits.emplace_back(fmt::format("pit-{}", n * n * n), smallPit(n));
  for (const char* name : {"pit-1000", "pit-10000", "pit-cubes"})
    pits.emplace_back(name, advancedScene(name));
  for (const auto& pit : pits) {
    for (const Contestant& contestant : contestants) {
      offer(pit.first + "/" + contestant.name, [&](benchmark::State& state) {
        return runPit(state, pit.first, pit.second, contestant);
      });
    }
  }
  for (const int triangles : {500, 5000, 50000, 500000}) {
    offer(fmt::format("hills-{}/advanced", triangles),
          [&, triangles](benchmark::State&) { return runHills(triangles, contestants[0]); });
  }
  benchmark::RunSpecifiedBenchmarks();
  printTable(contestants);
}
