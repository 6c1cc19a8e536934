#include "grader/rigid-bodies/tests/engine.hpp"

#include <ctime>

#include "base/rigid-bodies/scene/scene_file.hpp"
#include "grader/engine/scenes/scene_client.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/system/installation.hpp"

namespace tumble::rigid {
namespace {

class SolutionEngine : public Engine {
 public:
  SolutionEngine(const std::filesystem::path& library, Scene scene)
      : connection_(library), client_(connection_) {
    scene.listCast();
    latest_ = client_.load(scene);
  }

  void advance(std::size_t steps) override { latest_ = client_.advance(steps); }

  void read(std::vector<RigidBody>& bodies) override {
    for (const Motion& motion : latest_.motions) {
      bodies[motion.index] = movedTo(std::move(bodies[motion.index]), motion);
    }
  }

 private:
  LocalConnection connection_;
  SceneClient client_;
  Snapshot latest_;
};

}  // namespace

std::unique_ptr<Engine> solutionEngine(const std::filesystem::path& library, const Scene& scene) {
  return std::make_unique<SolutionEngine>(library, scene);
}

Scene advancedScene(const std::string& name) {
  return readScene(TomlTable::readFile(sourceFolder() / "videos" / "advanced" / (name + ".toml")));
}

EngineRun::EngineRun(const Scene& given, std::unique_ptr<Engine> engine)
    : scene(given), engine_(std::move(engine)) {
  for (const SceneBody& entry : given.bodies) {
    RigidBody& body = start.emplace_back(entry.body);
    if (!body.fixed) body.inertia = body.mass * trueMoment(body.shape);
  }
  now = start;
}

bool EngineRun::next(std::size_t count) {
  count = std::min(count, scene.stepAt(scene.staging.duration) - steps);
  if (count == 0) return false;
  const std::clock_t before = std::clock();
  engine_->advance(count);
  cpuSeconds += static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  steps += count;
  engine_->read(now);
  return true;
}

}  // namespace tumble::rigid
