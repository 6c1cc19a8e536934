#include "grader/authoring/exports/bake.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/input/input_error.hpp"

namespace tumble {
namespace {

using Placement = Eigen::Matrix<double, 3, 4>;
using Spot = std::array<float, 3>;

Placement placementOf(const Figure& figure) {
  return Eigen::Matrix<float, 3, 4>(figure.worldFromFigure.data()).cast<double>();
}

Spot spotOf(const Vec3& point) {
  const Eigen::Vector3f rounded = point.cast<float>();
  return {rounded.x(), rounded.y(), rounded.z()};
}

bool isSolid(const Figure& figure) {
  return figure.kind == Figure::Kind::Sphere || figure.kind == Figure::Kind::Box;
}

void dropIdleKeys(Track& track) {
  const Keyframe first = track.keys.front();
  const auto isSame = [&](const Keyframe& key) {
    return key.position == first.position && key.rotation.coeffs() == first.rotation.coeffs();
  };
  if (std::ranges::all_of(track.keys, isSame)) track.keys.resize(1);
}

struct Baker {
  Animation& animation;
  BakedScene& scene;
  Staging staging = animation.staging();
  Picture start = animation.picture();
  std::vector<Actor> firstCast = animation.actors();
  std::map<std::size_t, std::size_t> trackOfActor{};
  std::size_t keyCount = 0;
  std::map<std::shared_ptr<const Surface>, std::shared_ptr<Surface>> scaledModels{};

  long stepAt(double time) const { return std::lround(time / staging.dt); }
  double timeOf(long step) const { return static_cast<double>(step) * staging.dt; }

  /// Readers turn a body the short way between two keys, so a fast spin needs keys within a frame.
  /// They come about a radian apart, but no more than 16 to a frame.
  long nextStep(long step, double spin) const {
    const double frame = 1.0 / scene.framesPerSecond;
    long next = std::max(step + 1, stepAt(timeOf(step) + std::max(1 / spin, frame / 16)));
    for (double opens = frame * std::floor(timeOf(step) / frame); stepAt(opens) < next;
         opens += frame) {
      for (const long wanted : {stepAt(opens), stepAt(opens + scene.shutter * frame)}) {
        if (wanted > step) next = std::min(next, wanted);
      }
    }
    return next;
  }

  std::shared_ptr<const Surface> scaled(const std::shared_ptr<const Surface>& model) {
    auto& copy = scaledModels[model];
    if (model && !copy) addCopy(*model, Vec3::Zero(), *(copy = std::make_shared<Surface>()));
    return copy;
  }

  /// Adds a key to each track, and gives the fastest spin, in rad/s, but at least 1.
  double keep(double time) {
    constexpr std::size_t mostKeys = 40'000'000;
    double spin = 1;
    for (const Actor& actor : animation.actors()) {
      const auto [place, isNew] = trackOfActor.emplace(actor.id, scene.tracks.size());
      const Vec3 halfSizes = scene.scale * Vec3(actor.halfSizes.data());
      const bool isBox = actor.shape == Figure::Kind::Box;
      if (isNew)
        scene.tracks.push_back(
            {actor.name, isBox, halfSizes, actor.colour, {}, true, scaled(actor.model)});
      std::vector<Keyframe>& keys = scene.tracks[place->second].keys;
      const auto& [w, x, y, z] = actor.rotation;
      Quat rotation = Quat(w, x, y, z).normalized();
      if (!keys.empty() && keys.back().rotation.dot(rotation) < 0) rotation.coeffs() *= -1;
      keys.push_back({time, scene.scale * Vec3(actor.position.data()), rotation});
      spin = std::max(spin, Vec3(actor.angularVelocity.data()).norm());
      if (++keyCount <= mostKeys) continue;
      throw InputError(
          "at {:.4g} s the export passes {} keys; lower --fps, or the scene's duration", time,
          mostKeys);
    }
    scene.duration = time;
    return spin;
  }

  void addSurfaces() {
    for (Surface surface : start.surfaces) {
      const auto hasTrack = [&](std::size_t id) { return trackOfActor.contains(id); };
      if (surface.name.empty() || surface.triangles.empty()) continue;
      if (!std::ranges::all_of(surface.actors, hasTrack)) continue;
      for (Spot& vertex : surface.vertices) {
        for (float& part : vertex) part *= static_cast<float>(scene.scale);
      }
      for (std::size_t& actor : surface.actors) actor = trackOfActor.at(actor);
      if (!surface.actors.empty()) hideCoveredActors();
      scene.surfaces.push_back(std::move(surface));
    }
  }

  /// Endless ground is exported around all that happens, as far as a file can well hold it.
  void addScenery(const Model& model) {
    Eigen::AlignedBox3d tile, visited(Vec3(staging.camera.target.data()));
    for (const Spot& vertex : model.shape->vertices)
      tile.extend(Eigen::Vector3f(vertex.data()).cast<double>());
    for (const Track& track : scene.tracks) {
      for (const Keyframe& key : track.keys) visited.extend(key.position / scene.scale);
    }
    const double mostAcross = std::sqrt(2e6 / static_cast<double>(model.shape->triangles.size()));
    const auto tilesAlong = [&](int axis, double period) {
      if (period == 0) return std::pair(0L, 0L);
      const double middle = (visited.center()[axis] - tile.center()[axis]) / period;
      const double reach = std::min(visited.sizes()[axis] / period + 2, mostAcross) / 2;
      return std::pair(std::lround(middle - reach), std::lround(middle + reach));
    };
    const auto [left, right] = tilesAlong(0, model.period[0]);
    const auto [back, front] = tilesAlong(2, model.period[1]);
    Surface surface{{}, {}, model.place.colour, model.name};
    for (long j = back; j <= front; ++j) {
      for (long i = left; i <= right; ++i) {
        addCopy(*model.shape,
                Vec3(static_cast<double>(i) * model.period[0], 0,
                     static_cast<double>(j) * model.period[1]),
                surface);
      }
    }
    scene.surfaces.push_back(std::move(surface));
  }

  void addCopy(const Surface& shape, const Vec3& shift, Surface& whole) const {
    const std::size_t first = whole.vertices.size();
    for (const Spot& vertex : shape.vertices) {
      whole.vertices.push_back(
          spotOf(scene.scale * (Eigen::Vector3f(vertex.data()).cast<double>() + shift)));
    }
    for (const auto& [a, b, c] : shape.triangles)
      whole.triangles.push_back({first + a, first + b, first + c});
  }

  /// What the picture does not draw, as the particles of a cloth, is exported with no shape.
  void hideCoveredActors() {
    std::set<Spot> drawn;
    for (const Figure& figure : start.figures) {
      if (isSolid(figure)) drawn.insert(spotOf(placementOf(figure).col(3)));
    }
    for (const Actor& actor : firstCast) {
      if (drawn.contains(spotOf(Vec3(actor.position.data())))) continue;
      scene.tracks[trackOfActor.at(actor.id)].hasShape = false;
    }
  }

  /// Planes, and the solids that are no actors and end where they began.
  void addProps() {
    std::set<Spot> taken;
    for (const Actor& actor : firstCast) taken.insert(spotOf(Vec3(actor.position.data())));
    std::set<std::array<float, 12>> atEnd;
    for (const Figure& figure : animation.picture().figures) atEnd.insert(figure.worldFromFigure);
    int planes = 0;
    int obstacles = 0;
    for (const Figure& figure : start.figures) {
      const Placement placed = placementOf(figure);
      if (figure.kind == Figure::Kind::Plane) addPlane(placed, figure.colour, ++planes);
      if (!isSolid(figure) || taken.contains(spotOf(placed.col(3)))) continue;
      if (!atEnd.contains(figure.worldFromFigure)) continue;
      const Vec3 sizes = placed.leftCols<3>().colwise().norm();
      const Quat rotation(Mat3(placed.leftCols<3>().colwise().normalized()));
      scene.tracks.push_back({fmt::format("obstacle {}", ++obstacles),
                              figure.kind == Figure::Kind::Box,
                              scene.scale * sizes,
                              figure.colour,
                              {{0, scene.scale * placed.col(3), rotation.normalized()}}});
    }
  }

  /// A square that fills the camera's view. One that is seen from behind would hide the scene.
  void addPlane(const Placement& placed, const Colour& colour, int number) {
    const Vec3 eye(staging.camera.position.data());
    const Vec3 target(staging.camera.target.data());
    const Vec3 normal = placed.col(1).normalized();
    if (normal.dot(eye - placed.col(3)) <= 0) return;
    const Vec3 centre = target - normal.dot(target - placed.col(3)) * normal;
    const Vec3 u = 4 * (eye - target).norm() * placed.col(0).normalized();
    const Vec3 v = normal.cross(u);
    Surface square{{}, {{0, 1, 2}, {0, 2, 3}}, colour, fmt::format("plane {}", number)};
    for (const Vec3& corner : {Vec3(-u - v), Vec3(u - v), Vec3(u + v), Vec3(v - u)}) {
      square.vertices.push_back(spotOf(scene.scale * (centre + corner)));
    }
    scene.surfaces.push_back(std::move(square));
  }

  void addCamera() {
    const Vec3 eye = scene.scale * Vec3(staging.camera.position.data());
    const Vec3 away = eye - scene.scale * Vec3(staging.camera.target.data());
    const Vec3 back = away.normalized();
    const Vec3 up = std::abs(back.y()) > 0.99999 ? Vec3(0, 0, -1) : Vec3(0, 1, 0);
    const Vec3 right = up.cross(back).normalized();
    Mat3 axes;
    axes << right, back.cross(right), back;
    scene.camera = {0, eye, Quat(axes).normalized()};
    scene.viewingDistance = away.norm();
    scene.fieldOfView = staging.camera.fieldOfView;
  }
};

}  // namespace

Keyframe Track::at(double time) const {
  const auto after = std::ranges::lower_bound(keys, time, {}, &Keyframe::time);
  if (after == keys.begin()) return keys.front();
  if (after == keys.end()) return keys.back();
  const Keyframe& before = *std::prev(after);
  const double share = (time - before.time) / (after->time - before.time);
  return {time, before.position + share * (after->position - before.position),
          before.rotation.slerp(share, after->rotation)};
}

BakedScene bake(Animation& animation, const BakeOptions& options,
                const std::function<void(double time)>& onKey) {
  BakedScene scene;
  static_cast<BakeOptions&>(scene) = options;
  Baker baker{animation, scene};
  const long last = baker.stepAt(baker.staging.duration);
  for (long step = 0; animation.picture().failure.empty();) {
    const double fastestSpin = baker.keep(baker.timeOf(step));
    onKey(baker.timeOf(step));
    if (step == last) break;
    step = std::min(last, baker.nextStep(step, fastestSpin));
    animation.advanceTo(baker.timeOf(step));
  }
  for (Track& track : scene.tracks) dropIdleKeys(track);
  baker.addSurfaces();
  for (const Model& model : animation.picture().models) {
    if (!model.name.empty() && !model.shape->triangles.empty()) baker.addScenery(model);
  }
  baker.addProps();
  baker.addCamera();
  return scene;
}

}  // namespace tumble
