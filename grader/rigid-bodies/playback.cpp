// Turns the snapshots of a rigid-body scene into pictures and CSV rows.
#include "grader/assignment/playback.hpp"

#include <fmt/core.h>

#include "base/physics/sketch.hpp"
#include "base/rigid-bodies/scene/scene_file.hpp"
#include "grader/rigid-bodies/client.hpp"
#include "grader/system/text.hpp"

namespace tumble::rigid {
namespace {

Figure figureOf(const SceneBody& entry, const Motion& motion) {
  const Shape& shape = entry.body.shape;
  const bool isPlane = shape.kind() == Shape::Kind::Plane;
  const Figure::Kind kind = isPlane                            ? Figure::Kind::Plane
                            : shape.kind() == Shape::Kind::Box ? Figure::Kind::Box
                                                               : Figure::Kind::Sphere;
  const Vec3 scale = isPlane ? Vec3::Ones() : shape.halfSizes();
  const Mat3 axes = motion.rotation.normalized().toRotationMatrix() * scale.asDiagonal();
  Figure figure = placeFigure(kind, axes, motion.position, entry.colour);
  if (isPlane || !entry.body.fixed) figure.style = Figure::Style::Patterned;
  return figure;
}

/// What a solution drew, less anything that the drawing helpers could not have made.
void addDrawing(const std::vector<Figure>& drawing, std::vector<Figure>& figures) {
  for (std::size_t i = 0; i < std::min(drawing.size(), maxSketchFigures); ++i) {
    Figure figure = drawing[i];
    if (figure.kind > Figure::Kind::Text || figure.kind == Figure::Kind::Plane) continue;
    if (figure.style != Figure::Style::Wireframe) figure.style = Figure::Style::Plain;
    figure.text = shortened(figure.text, maxSketchText);
    figures.push_back(std::move(figure));
  }
}

class RigidPlayback : public Playback {
 public:
  explicit RigidPlayback(Scene scene) : scene_(std::move(scene)) {}

  void start(Connection& connection, Extras extras) override {
    client_.emplace(connection);
    extras_ = extras;
    reset();
  }

  Staging staging() const override { return scene_.staging; }

  void reset() override {
    failure_.clear();
    snapshot_ = {};
    take([&] { return client_->load(scene_); });
  }

  void advanceTo(double time) override {
    const std::size_t step = scene_.stepAt(std::min(time, scene_.staging.duration));
    if (!failure_.empty() || step <= snapshot_.steps) return;
    take([&] { return client_->advance(step - snapshot_.steps, extras_.drawing); });
  }

  const Picture& picture() const override {
    if (!picture_) picture_ = paint();
    return *picture_;
  }

  const std::string& failure() const override { return failure_; }

  std::vector<std::string> skippedTasks() const override { return snapshot_.skippedTasks; }

  std::string csvHeader() const override {
    return "time,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz\n";
  }

  std::string csvRows() const override {
    const auto columns = [](const Vec3& v) { return fmt::format("{},{},{}", v.x(), v.y(), v.z()); };
    std::string rows;
    for (const Motion& motion : snapshot_.motions) {
      const RigidBody& body = scene_.bodies[motion.index].body;
      if (body.shape.kind() == Shape::Kind::Plane) continue;
      rows +=
          fmt::format("{},{},{},{},{},{},{}\n", time(), csvField(body.name),
                      columns(motion.position), motion.rotation.w(), columns(motion.rotation.vec()),
                      columns(motion.velocity), columns(motion.angularVelocity));
    }
    return rows;
  }

 private:
  double time() const { return static_cast<double>(snapshot_.steps) * scene_.staging.dt; }

  /// Keeps the next snapshot or, if the solution fails to give one, the last and the reason.
  void take(const std::function<Snapshot()>& next) {
    picture_.reset();
    try {
      snapshot_ = next();
      if (extras_.contacts) contacts_ = client_->findContacts();
    } catch (const SolutionFault& fault) {
      failure_ = fault.kind == SolutionFault::Kind::NotANumber
                     ? fault.what()
                     : fmt::format("after {:.4g} s the solution {}", time(), fault.what());
    }
  }

  Picture paint() const {
    Picture picture{{}, {}, time(), scene_.caption, failure_};
    for (const Motion& motion : snapshot_.motions) {
      picture.figures.push_back(figureOf(scene_.bodies[motion.index], motion));
    }
    addDrawing(snapshot_.drawing, picture.figures);

    const Camera& camera = scene_.staging.camera;
    const double length = (Vec3(camera.position.data()) - Vec3(camera.target.data())).norm() / 30;
    for (const Contact& contact : contacts_) {
      Mat3 axes = Mat3::Zero();
      axes.col(0) = length * contact.normal;
      for (const Figure::Kind kind : {Figure::Kind::Point, Figure::Kind::Arrow}) {
        picture.contacts.push_back(placeFigure(kind, axes, contact.point, {0.9F, 0.1F, 0.5F}));
      }
    }
    return picture;
  }

  Scene scene_;
  std::optional<Client> client_;
  Extras extras_;
  Snapshot snapshot_;
  std::vector<Contact> contacts_;
  std::string failure_;
  mutable std::optional<Picture> picture_;
};

const bool readerRegistered = registerSceneReader("rigid-bodies", [](const TomlTable& file) {
  return std::make_unique<RigidPlayback>(readScene(file));
});

}  // namespace
}  // namespace tumble::rigid
