// The fixture that an assignment's checks start from: calls of single hooks, and runs of scenes.
#pragma once

#include <vector>

#include "base/input/staging_table.hpp"
#include "base/physics/figures.hpp"
#include "grader/engine/checks/check.hpp"
#include "grader/engine/scenes/scene_client.hpp"

namespace tumble {

struct Moment {
  double time = 0;
  std::vector<Motion> motions;

  const Motion& operator[](std::size_t index) const { return motions[index]; }
};

/// A ghost of one ball.
inline std::vector<Figure> ghostBall(const Vec3& centre, double radius) {
  return {ballFigure(centre, radius, {0.1F, 0.6F, 0.3F})};
}

/// A stub that was met on the way to this snapshot is a fault.
inline Snapshot withoutStubs(Snapshot snapshot) {
  if (snapshot.skippedTasks.empty()) return snapshot;
  throw SolutionFault(SolutionFault::Kind::Stub, "not attempted", snapshot.skippedTasks);
}

/// The scene as `tumble view --check` shows it. An assignment may overload this.
template <class Scene>
Scene fitToWatch(Scene scene, double duration) {
  scene.staging.duration = duration;
  scene.staging.camera = readStaging(TomlTable::parse("", ""), scene.bounds()).camera;
  return scene;
}

/// `Calls` is the assignment's `Hooks`.
template <class Calls>
class SceneCheckOf : public Check {
 public:
  explicit SceneCheckOf(Trial& trial = Trial::current())
      : Check(trial), solution(trial.connection) {}

 protected:
  /// Runs the scene for `duration`, and gives a moment about every `interval`, the last at the end.
  /// A stub that is met on the way is a fault. The assignment's namespace must have a function
  /// `std::unique_ptr<Playback> playbackOf(Scene)`, by which a person can watch the same run.
  /// `watch` sees each moment as it comes; if it fails, the run still goes on to its end.
  template <class Scene>
  std::vector<Moment> simulate(const Scene& scene, double duration, double interval,
                               const std::function<void(const Moment&)>& watch = {}) {
    staged([=] { return playbackOf(fitToWatch(scene, duration)); });
    solution.load(scene);
    const std::size_t steps = scene.stepAt(duration);
    const std::size_t stride = std::max<std::size_t>(1, scene.stepAt(std::min(interval, duration)));
    std::vector<Moment> moments;
    holdingFailure([&] {
      // The first step is taken alone: most stubs show in it, and then the rest need not be run.
      for (std::size_t done = 0; done < steps;) {
        const std::size_t next = done == 0 ? 1 : std::min(steps, (done / stride + 1) * stride);
        const double time = static_cast<double>(next) * scene.staging.dt;
        reached(time);
        moments.push_back({time, withoutStubs(solution.advance(next - done)).motions});
        if (watch) watch(moments.back());
        done = next;
      }
    });
    return moments;
  }

  /// Plots a quantity over a whole run, and compares it where it is furthest from `expected`.
  /// `actual` takes a Moment, and `expected` a time.
  template <class Actual, class Expected>
  Comparison throughout(const std::vector<Moment>& run, const std::string& quantity,
                        const Actual& actual, const Expected& expected, double tolerance) {
    const auto miss = [&](const Moment& at) { return std::abs(actual(at) - expected(at.time)); };
    const Moment* worst = &run.at(0);
    for (const Moment& moment : run) {
      plot(quantity, moment.time, actual(moment), expected(moment.time), tolerance);
      if (std::isnan(miss(moment)) || miss(moment) > miss(*worst)) worst = &moment;
    }
    return near(fmt::format("{} at {:.4g} s", quantity, worst->time), actual(*worst),
                expected(worst->time), tolerance);
  }

  /// The same, for a quantity that should stay at one value.
  template <class Actual>
  Comparison steady(const std::vector<Moment>& run, const std::string& quantity,
                    const Actual& actual, double value, double tolerance) {
    return throughout(
        run, quantity, actual, [=](double) { return value; }, tolerance);
  }

  Calls solution;
};

/// For checks that call hooks only by their names, with `solution.call` and `solution.change`.
using SceneCheck = SceneCheckOf<SceneClient>;

}  // namespace tumble
