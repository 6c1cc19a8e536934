// The playback that an assignment starts from. It keeps the last good snapshot and the failure, and
// makes the actors, the CSV rows and a plain picture from the scene's cast.
#pragma once

#include <functional>
#include <optional>

#include "grader/engine/scenes/playback.hpp"
#include "grader/engine/scenes/scene_client.hpp"

namespace tumble {

class SnapshotPlayback : public Playback {
 public:
  void start(Connection& connection, Extras extras) override;
  Staging staging() const override { return outline().staging; }
  void reset() override;
  void advanceTo(double time) override;
  void pull(const Pull& pull) override;

  const Picture& picture() const override;
  std::vector<Actor> actors() const override;
  const std::string& failure() const override { return failure_; }
  std::vector<std::string> skippedTasks() const override { return snapshot_.skippedTasks; }
  std::string csvHeader() const override;
  std::string csvRows() const override;

 protected:
  virtual const SceneOutline& outline() const = 0;
  virtual Snapshot load(SceneClient& client) const = 0;

  /// A scene that changes as it runs overrides these two.
  virtual Snapshot begin(SceneClient& client) { return load(client); }
  virtual Snapshot advance(SceneClient& client, std::size_t from, std::size_t to) {
    return client.advance(to - from, extras_.drawing);
  }

  /// Adds the scene to the picture; as it is here, each actor's figure. The solution's own drawing
  /// is added afterwards. It is called only when there is a snapshot.
  virtual void paint(Picture& picture) const;

  /// What `Extras::contacts` adds to each picture.
  virtual std::vector<Figure> contactFigures(SceneClient& /*client*/) const { return {}; }

  /// The last good snapshot's. Unless the scene has late entries, it is the whole cast, or empty if
  /// the scene could not be loaded.
  const std::vector<Motion>& motions() const { return snapshot_.motions; }
  double time() const { return static_cast<double>(snapshot_.steps) * outline().staging.dt; }
  const Extras& extras() const { return extras_; }

  /// The kinetic and the potential energy of the cast, taken as point masses, and their sum.
  std::vector<Gauge> pointMassEnergy(const Vec3& gravity) const;

  /// An arrow from each of the cast, as long as the way that it goes in a tenth of a second.
  std::vector<Figure> velocityArrows() const;

  /// Keeps the snapshot that `next` gives or, if the solution fails, the last one and the reason.
  void take(const std::function<Snapshot(SceneClient&)>& next);

 private:
  std::optional<SceneClient> client_;
  Extras extras_;
  Snapshot snapshot_;
  std::vector<Figure> contacts_;
  std::string failure_;
  mutable std::optional<Picture> picture_;
};

/// `Scene` derives from SceneOutline, and has TUMBLE_FIELDS.
template <class Scene>
class ScenePlayback : public SnapshotPlayback {
 public:
  explicit ScenePlayback(Scene scene) : scene_(std::move(scene)) {}

 protected:
  const Scene& scene() const { return scene_; }
  const SceneOutline& outline() const override { return scene_; }
  Snapshot load(SceneClient& client) const override { return client.load(scene_); }

 private:
  Scene scene_;
};

}  // namespace tumble
