#include "grader/rigid-bodies/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/input/outline_table.hpp"
#include "base/physics/figures.hpp"
#include "base/rigid-bodies/scene/scene_builder.hpp"
#include "grader/engine/scenes/scene_playback.hpp"
#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/growing_scene.hpp"

namespace tumble::rigid {
namespace {

using Figures = std::vector<Figure>;

/// A scene's bodies as they are now, with their true inertia; nothing for one yet to enter.
using PresentBodies = std::vector<std::optional<RigidBody>>;

/// With more bodies than this, their labels would hide them.
constexpr std::size_t mostLabels = 30;

Figure dotAt(const Vec3& point, const Colour& colour) {
  return placeFigure(Figure::Kind::Point, Mat3::Identity(), point, colour);
}

Figure labelAt(const Vec3& point, const std::string& text) {
  Figure label = placeFigure(Figure::Kind::Text, Mat3::Identity(), point, {1, 1, 1});
  label.text = text;
  return label;
}

/// A length that reads well from the scene's camera.
double arrowLength(const Scene& scene) {
  const Camera& camera = scene.staging.camera;
  return (Vec3(camera.position.data()) - Vec3(camera.target.data())).norm() / 30;
}

/// The two anchors, in world space, of each joint whose bodies are present.
std::vector<std::pair<Vec3, Vec3>> anchorsOf(const Scene& scene, const PresentBodies& bodies) {
  const auto withId = [&](BodyId id) { return id == 0 ? RigidBody() : bodies[id - 1]; };
  std::vector<std::pair<Vec3, Vec3>> anchors;
  for (const Joint& joint : scene.joints) {
    const std::optional<RigidBody> a = withId(joint.a);
    const std::optional<RigidBody> b = withId(joint.b);
    if (a && b) anchors.emplace_back(placeOf(*a, joint.anchorA), placeOf(*b, joint.anchorB));
  }
  return anchors;
}

/// The energy that the scene has to spend: that of its motion, and of a fall across its whole size.
double energyAtStake(const Scene& scene) {
  double mass = 0;
  double kinetic = 0;
  for (const SceneBody& entry : scene.bodies) {
    if (entry.body.fixed) continue;
    mass += entry.body.mass;
    kinetic += entry.body.mass * entry.body.velocity.squaredNorm() / 2;
  }
  return mass == 0 ? 0 : kinetic + mass * scene.gravity.cwiseAbs().dot(scene.bounds().sizes());
}

Figures contactMarks(bool asNormals, const Scene& scene, SceneClient& client) {
  constexpr Colour magenta{0.9F, 0.1F, 0.5F};
  Figures figures;
  for (const Contact& contact : client.call<std::vector<Contact>>("findContacts")) {
    figures.push_back(asNormals
                          ? arrowFigure(contact.point, arrowLength(scene) * contact.normal, magenta)
                          : dotAt(contact.point, magenta));
  }
  return figures;
}

/// An impact is a hundred times a step's share of the weight, so lengths go by the logarithm.
Figures impulseMarks(const Scene& scene, const PresentBodies& bodies, SceneClient& client) {
  const auto impulses = client.call<std::vector<Vec3>>("lastImpulses");
  Figures figures;
  for (std::size_t i = 0; i < std::min(impulses.size(), bodies.size()); ++i) {
    if (!bodies[i]) continue;
    const double inWeights =
        impulses[i].norm() / (bodies[i]->mass * earthGravity * scene.staging.dt);
    if (!(inWeights > 0.01)) continue;
    const Vec3 vector = 1.5 * arrowLength(scene) * std::log1p(inWeights) * impulses[i].normalized();
    figures.push_back(arrowFigure(bodies[i]->position, vector, {0.1F, 0.25F, 0.9F}));
    if (bodies.size() > mostLabels) continue;
    figures.push_back(
        labelAt(bodies[i]->position + vector + arrowLength(scene) * vector.normalized() / 2,
                fmt::format("{:.3g} N s", impulses[i].norm())));
  }
  return figures;
}

Figures anchorMarks(const Scene& scene, const PresentBodies& bodies) {
  Figures figures;
  for (const auto& [a, b] : anchorsOf(scene, bodies)) {
    figures.insert(figures.end(), {lineFigure(a, b, {0.1F, 0.1F, 0.1F}),
                                   dotAt(a, {0.9F, 0.1F, 0.1F}), dotAt(b, {0.1F, 0.3F, 0.9F})});
  }
  return figures;
}

Figures layerMarks(const PresentBodies& bodies, SceneClient& client) {
  const auto layers = client.call<Layers>("sceneLayers");
  Figures figures;
  for (std::size_t level = 0; level < layers.size(); ++level) {
    for (const std::size_t index : layers[level]) {
      if (index >= bodies.size() || !bodies[index] || bodies[index]->fixed) continue;
      figures.push_back(figureOf(*bodies[index], paletteColour(level)));
      if (bodies.size() > mostLabels) continue;
      figures.push_back(labelAt(bodies[index]->position, std::to_string(level)));
    }
  }
  return figures;
}

/// Throws SolutionFault, but not for a stub.
Figures overlayOf(const std::string& name, const Scene& scene, const PresentBodies& bodies,
                  SceneClient& client) {
  try {
    Figures figures = name == "anchors"    ? anchorMarks(scene, bodies)
                      : name == "impulses" ? impulseMarks(scene, bodies, client)
                      : name == "layers"   ? layerMarks(bodies, client)
                                           : contactMarks(name == "normals", scene, client);
    figures.resize(std::min<std::size_t>(figures.size(), 10 * maxSketchFigures));
    return figures;
  } catch (const SolutionFault& fault) {
    if (fault.kind != SolutionFault::Kind::Stub) throw;
    return {labelAt(Vec3(scene.staging.camera.target.data()),
                    fmt::format("To see {}, write {}", name, fault.stubs.at(0)))};
  }
}

class RigidPlayback : public SnapshotPlayback {
 public:
  explicit RigidPlayback(GrowingScene scene) : scene_(std::move(scene)) {}

  bool takesKeys() const override { return scene_.isScripted(); }

  void press(const std::string& key) override {
    if (takesKeys()) take([&](SceneClient& client) { return client.snapshotOf("press", key); });
  }

  std::vector<Gauge> gauges() const override {
    double energy = 0;
    double kinetic = 0;
    Vec3 momentum = Vec3::Zero();
    Vec3 angularMomentum = Vec3::Zero();
    for (const std::optional<RigidBody>& body : bodies()) {
      if (!body || body->fixed) continue;
      energy += energyOf(*body, scene().gravity);
      kinetic += energyOf(*body, Vec3::Zero());
      momentum += body->mass * body->velocity;
      angularMomentum += angularMomentumAbout(*body, Vec3::Zero());
    }
    // Valid methods waver by a few percent of what is at stake over many frames, never in one.
    std::vector<Gauge> all{{"energy", "J", energy, 0.1 * (energyAtStake(scene()) + kinetic) + 1e-9},
                           {"momentum", "kg m/s", momentum.norm()},
                           {"angular momentum", "J s", angularMomentum.norm()}};
    if (scene().joints.empty()) return all;
    double widest = 0;
    for (const auto& [a, b] : anchorsOf(scene(), bodies()))
      widest = std::max(widest, (a - b).norm());
    all.push_back({"joint error", "m", widest});
    return all;
  }

  bool isDriven(double from, double to) const override {
    const auto within = [&](double when) { return when > from - scene().staging.dt && when <= to; };
    const auto drives = [&](const SceneBody& entry) {
      return (entry.start > 0 && within(entry.start)) || !entry.body.force.isZero(0) ||
             !entry.body.torque.isZero(0);
    };
    return scene_.isScripted() || std::ranges::any_of(scene().bodies, drives) ||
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
  const Scene& scene() const { return scene_.now(); }
  const SceneOutline& outline() const override { return scene(); }
  Snapshot load(SceneClient& client) const override { return scene_.load(client); }
  Snapshot begin(SceneClient& client) override { return scene_.begin(client); }

  Snapshot advance(SceneClient& client, std::size_t from, std::size_t to) override {
    return scene_.advance(client, from, to, extras().drawing);
  }

  void paint(Picture& picture) const override {
    for (const Motion& motion : motions()) {
      const SceneBody& entry = scene().bodies[motion.index];
      const RigidBody body = movedTo(entry.body, motion);
      const std::shared_ptr<const Surface>& surface = scene().cast[motion.index].model;
      surface ? picture.models.push_back(modelOf(entry, motion.index, body, surface))
              : picture.figures.push_back(figureOf(body, entry.colour));
    }
    picture.camera = scene_.camera();
  }

  std::vector<Figure> contactFigures(SceneClient& client) const override {
    Figures figures = overlayOf("contacts", scene(), {}, client);
    const Figures normals = overlayOf("normals", scene(), {}, client);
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

  GrowingScene scene_;
};

const bool readerRegistered = registerSceneReader("rigid-bodies", [](const TomlTable& file) {
  return std::make_unique<RigidPlayback>(GrowingScene(SceneBuilder(file)));
});

}  // namespace

std::unique_ptr<Playback> playbackOf(Scene scene) {
  return std::make_unique<RigidPlayback>(GrowingScene(std::move(scene)));
}

Figure figureOf(const RigidBody& body, const Colour& colour) {
  const bool isPlane = body.shape.kind() == Shape::Kind::Plane;
  const Figure::Kind kind = isPlane                                    ? Figure::Kind::Plane
                            : body.shape.kind() == Shape::Kind::Sphere ? Figure::Kind::Sphere
                                                                       : Figure::Kind::Box;
  const Vec3 scale = isPlane ? Vec3::Ones() : body.shape.halfSizes();
  const Mat3 axes = body.rotation.normalized().toRotationMatrix() * scale.asDiagonal();
  Figure figure = placeFigure(kind, axes, body.position, colour);
  if (isPlane || !body.fixed) figure.style = Figure::Style::Patterned;
  return figure;
}

}  // namespace tumble::rigid
