#include "base/link/scene_run.hpp"

#include "base/link/protocol.hpp"
#include "base/physics/sketch.hpp"

namespace tumble {
inline namespace framework {
namespace {

std::unique_ptr<SceneRun> loadedRun;

}  // namespace

void SceneRun::advance(std::size_t steps, bool sketchLastStep) {
  for (std::size_t left = steps; left > 0; --left) {
    isSketching_ = sketchLastStep && left == 1;
    if (isSketching_ && !isWaiting_) beginSketch();
    tumbleHeartbeat = left;
    isWaiting_ = !prepareStep();
    if (isWaiting_) return;
    if (!isDue(heldUntil_)) drawTowards(held_, heldTarget_);
    step();
    ++steps_;
    afterStep();
    if (std::ranges::any_of(motions(), &Motion::fault)) break;
  }
  if (steps > 0) drawing_ = endSketch();
}

void SceneRun::hold(std::size_t index, const Vec3& target, double seconds) {
  held_ = index;
  heldTarget_ = target;
  heldUntil_ = time() + std::max(seconds, dt_);
}

Snapshot SceneRun::snapshot() const {
  const std::set<std::string> skipped = skippedTasks();
  return {steps_, motions(), {skipped.begin(), skipped.end()}, drawing_};
}

SceneRun& currentRun() {
  if (!loadedRun) throw std::logic_error("no scene is loaded");
  return *loadedRun;
}

Snapshot startRun(std::unique_ptr<SceneRun> run) {
  loadedRun = std::move(run);
  return loadedRun->snapshot();
}

}  // namespace framework
}  // namespace tumble
