// Runs this assignment's scenes, in a solution's process.
#include "base/link/scene_run.hpp"
#include "base/skeleton/hooks.hpp"
#include "base/skeleton/scene/scene.hpp"

namespace tumble::exercise {
namespace {

class BallRun : public SceneRun {
 public:
  explicit BallRun(const Scene& scene) : SceneRun(scene.staging.dt), scene_(scene) {}

 private:
  void step() override {
    for (Ball& ball : scene_.balls) {
      // A hook that is still a stub is noted and skipped, and the rest of the step runs.
      Vec3 force = Vec3::Zero();
      stubs_.attempt([&] { force = forceOn(ball, scene_.gravity); });
      stubs_.attempt([&] { moveOn(ball, force, dt()); });
    }
  }

  /// One for each of the scene's cast, in its order.
  std::vector<Motion> motions() const override {
    std::vector<Motion> all;
    for (const Ball& ball : scene_.balls) {
      all.push_back({.index = all.size(), .position = ball.position, .velocity = ball.velocity});
    }
    return all;
  }

  /// The mouse drags a ball in the window.
  void drawTowards(std::size_t index, const Vec3& target) override {
    Ball& ball = scene_.balls.at(index);
    ball.velocity = strideTowards(ball.position, target) / dt();
  }

  const StubLog& stubs() const override { return stubs_; }

  Scene scene_;
  StubLog stubs_;
};

}  // namespace
}  // namespace tumble::exercise

tumble::Service tumble::assignmentService() {
  return sceneService<exercise::BallRun, exercise::Scene>();
}
