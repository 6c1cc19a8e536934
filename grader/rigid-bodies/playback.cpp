#include "grader/rigid-bodies/playback.hpp"

#include <algorithm>

#include "base/physics/sketch.hpp"
#include "base/rigid-bodies/scene/scene_file.hpp"
#include "base/rigid-bodies/service/fields.hpp"
#include "grader/engine/scenes/scene_playback.hpp"
#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/instruments.hpp"

namespace tumble::rigid {
namespace {

class RigidPlayback : public ScenePlayback<Scene> {
 public:
  using ScenePlayback::ScenePlayback;

  std::vector<Gauge> gauges() const override { return gaugesOf(scene(), bodies()); }

  bool isDriven(double from, double to) const override {
    const auto within = [&](double when) { return when > from - scene().staging.dt && when <= to; };
    const auto drives = [&](const SceneBody& entry) {
      return (entry.start > 0 && within(entry.start)) || !entry.body.force.isZero(0) ||
             !entry.body.torque.isZero(0);
    };
    return std::ranges::any_of(scene().bodies, drives) ||
           std::ranges::any_of(scene().impulses, within, &SceneImpulse::time);
  }

  std::vector<std::string> overlayNames() const override {
    return {"contacts", "normals", "impulses", "anchors", "layers"};
  }

  std::vector<Figure> overlay(const std::string& name) override {
    std::vector<Figure> figures;
    // Asking calls hooks, so a crash here ends the run as one in a step does.
    take([&](SceneClient& client) {
      figures = overlayOf(name, scene(), bodies(), client);
      return client.advance(0, extras().drawing);
    });
    return figures;
  }

  /// The mouse is a critically damped spring, scaled to the mass that the gripped point seems to
  /// have, so that every body follows it alike.
  void pull(const Pull& pull) override {
    const std::optional<RigidBody> body = bodies().at(pull.actor);
    if (!body || body->fixed) return;
    const Vec3 grip(pull.grip.data());
    const Vec3 point = placeOf(*body, grip);
    const double rate = std::min(10.0, 0.3 / pull.seconds);
    const Vec3 wanted = rate * (Vec3(pull.target.data()) - point) - 2 * velocityAt(*body, point);
    const Mat3 arm = crossMatrix(point - body->position);
    const Mat3 mobility = Mat3::Identity() / body->mass - arm * tensorOf(*body).inverse() * arm;
    const SceneImpulse blow{time(), pull.actor + 1,
                            rate * pull.seconds * mobility.inverse() * wanted, grip};
    take([&](SceneClient& client) { return client.snapshotOf("strike", blow); });
  }

 private:
  void paint(Picture& picture) const override {
    for (const Motion& motion : motions()) {
      const SceneBody& entry = scene().bodies[motion.index];
      picture.figures.push_back(figureOf(movedTo(entry.body, motion), entry.colour));
    }
  }

  std::vector<Figure> contactFigures(SceneClient& client) const override {
    const PresentBodies present = bodies();
    std::vector<Figure> figures = overlayOf("contacts", scene(), present, client);
    const std::vector<Figure> normals = overlayOf("normals", scene(), present, client);
    figures.insert(figures.end(), normals.begin(), normals.end());
    return figures;
  }

  PresentBodies bodies() const {
    PresentBodies present(scene().bodies.size());
    for (const Motion& motion : motions()) {
      const SceneBody& entry = scene().bodies[motion.index];
      RigidBody& body = present[motion.index].emplace(movedTo(entry.body, motion));
      if (!body.fixed && !entry.inertiaGiven) body.inertia = body.mass * trueMoment(body.shape);
    }
    return present;
  }
};

const bool readerRegistered = registerSceneReader(
    "rigid-bodies", [](const TomlTable& file) { return playbackOf(readScene(file)); });

}  // namespace

std::unique_ptr<Playback> playbackOf(Scene scene) {
  scene.listCast();
  return std::make_unique<RigidPlayback>(std::move(scene));
}

Figure figureOf(const RigidBody& body, const Colour& colour) {
  const bool isPlane = body.shape.kind() == Shape::Kind::Plane;
  const Figure::Kind kind = isPlane                                 ? Figure::Kind::Plane
                            : body.shape.kind() == Shape::Kind::Box ? Figure::Kind::Box
                                                                    : Figure::Kind::Sphere;
  const Vec3 scale = isPlane ? Vec3::Ones() : body.shape.halfSizes();
  const Mat3 axes = body.rotation.normalized().toRotationMatrix() * scale.asDiagonal();
  Figure figure = placeFigure(kind, axes, body.position, colour);
  if (isPlane || !body.fixed) figure.style = Figure::Style::Patterned;
  return figure;
}

}  // namespace tumble::rigid
