#include "grader/skeleton/playback.hpp"

#include "base/physics/figures.hpp"
#include "base/skeleton/scene/scene_file.hpp"
#include "grader/engine/scenes/scene_playback.hpp"

namespace tumble::exercise {
namespace {

class BallPlayback : public ScenePlayback<Scene> {
 public:
  using ScenePlayback::ScenePlayback;

  /// The window's plots.
  std::vector<Gauge> gauges() const override { return pointMassEnergy(scene().gravity); }

 private:
  void paint(Picture& picture) const override {
    picture.figures.push_back(planeFigure(Vec3::Zero(), Vec3::UnitY(), {0.8F, 0.8F, 0.8F}));
    for (const Actor& actor : actors()) picture.figures.push_back(actorFigure(actor));
  }
};

const bool readerRegistered = registerSceneReader(
    "skeleton", [](const TomlTable& file) { return playbackOf(readScene(file)); });

}  // namespace

std::unique_ptr<Playback> playbackOf(Scene scene) {
  return std::make_unique<BallPlayback>(std::move(scene));
}

}  // namespace tumble::exercise
