#include "grader/authoring/exports/bake.hpp"

#include <fmt/core.h>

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

class Baker {
 public:
  Baker(Animation& animation, const BakeOptions& options) : animation_(animation) {
    static_cast<BakeOptions&>(scene_) = options;
  }

  BakedScene run(const std::function<void(double)>& onKey) {
    const long last = stepAt(staging_.duration);
    for (long step = 0; animation_.picture().failure.empty();) {
      const double fastestSpin = keep(timeOf(step));
      onKey(timeOf(step));
      if (step == last) break;
      step = std::min(last, nextStep(step, fastestSpin));
      animation_.advanceTo(timeOf(step));
    }
    for (Track& track : scene_.tracks) dropIdleKeys(track);
    addSurfaces();
    addProps();
    addCamera();
    return std::move(scene_);
  }

 private:
  long stepAt(double time) const { return std::lround(time / staging_.dt); }
  double timeOf(long step) const { return static_cast<double>(step) * staging_.dt; }

  /// Readers turn a body the short way between two keys, so a fast spin needs keys within a frame.
  /// They come about a radian apart, but no more than 16 to a frame.
  long nextStep(long step, double spin) const {
    const double frame = 1.0 / scene_.framesPerSecond;
    long next = std::max(step + 1, stepAt(timeOf(step) + std::max(1 / spin, frame / 16)));
    for (double opens = frame * std::floor(timeOf(step) / frame); stepAt(opens) < next;
         opens += frame) {
      for (const long wanted : {stepAt(opens), stepAt(opens + scene_.shutter * frame)}) {
        if (wanted > step) next = std::min(next, wanted);
      }
    }
    return next;
  }

  /// Adds a key to each track, and gives the fastest spin, in rad/s, but at least 1.
  double keep(double time) {
    constexpr std::size_t mostKeys = 40'000'000;
    double spin = 1;
    for (const Actor& actor : animation_.actors()) {
      const auto [place, isNew] = trackOfActor_.emplace(actor.id, scene_.tracks.size());
      const Vec3 halfSizes = scene_.scale * Vec3(actor.halfSizes.data());
      const bool isBox = actor.shape == Figure::Kind::Box;
      if (isNew) scene_.tracks.push_back({actor.name, isBox, halfSizes, actor.colour, {}});
      std::vector<Keyframe>& keys = scene_.tracks[place->second].keys;
      const auto& [w, x, y, z] = actor.rotation;
      Quat rotation = Quat(w, x, y, z).normalized();
      if (!keys.empty() && keys.back().rotation.dot(rotation) < 0) rotation.coeffs() *= -1;
      keys.push_back({time, scene_.scale * Vec3(actor.position.data()), rotation});
      spin = std::max(spin, Vec3(actor.angularVelocity.data()).norm());
      if (++keyCount_ <= mostKeys) continue;
      throw InputError(
          fmt::format("at {:.4g} s the export passes {} keys; lower --fps, or the scene's duration",
                      time, mostKeys));
    }
    scene_.duration = time;
    return spin;
  }

  static void dropIdleKeys(Track& track) {
    const Keyframe first = track.keys.front();
    const auto isSame = [&](const Keyframe& key) {
      return key.position == first.position && key.rotation.coeffs() == first.rotation.coeffs();
    };
    if (std::ranges::all_of(track.keys, isSame)) track.keys.resize(1);
  }

  void addSurfaces() {
    for (Surface surface : start_.surfaces) {
      const auto hasTrack = [&](std::size_t id) { return trackOfActor_.contains(id); };
      if (surface.name.empty() || surface.triangles.empty()) continue;
      if (!std::ranges::all_of(surface.actors, hasTrack)) continue;
      for (Spot& vertex : surface.vertices) {
        for (float& part : vertex) part *= static_cast<float>(scene_.scale);
      }
      for (std::size_t& actor : surface.actors) actor = trackOfActor_.at(actor);
      if (!surface.actors.empty()) hideCoveredActors();
      scene_.surfaces.push_back(std::move(surface));
    }
  }

  /// What the picture does not draw, as the particles of a cloth, is exported with no shape.
  void hideCoveredActors() {
    std::set<Spot> drawn;
    for (const Figure& figure : start_.figures) {
      if (isSolid(figure)) drawn.insert(spotOf(placementOf(figure).col(3)));
    }
    for (const Actor& actor : firstCast_) {
      if (drawn.contains(spotOf(Vec3(actor.position.data())))) continue;
      scene_.tracks[trackOfActor_.at(actor.id)].hasShape = false;
    }
  }

  /// Planes, and the solids that are no actors and end where they began.
  void addProps() {
    std::set<Spot> taken;
    for (const Actor& actor : firstCast_) taken.insert(spotOf(Vec3(actor.position.data())));
    std::set<std::array<float, 12>> atEnd;
    for (const Figure& figure : animation_.picture().figures) atEnd.insert(figure.worldFromFigure);
    int planes = 0;
    int obstacles = 0;
    for (const Figure& figure : start_.figures) {
      const Placement placed = placementOf(figure);
      if (figure.kind == Figure::Kind::Plane) addPlane(placed, figure.colour, ++planes);
      if (!isSolid(figure) || taken.contains(spotOf(placed.col(3)))) continue;
      if (!atEnd.contains(figure.worldFromFigure)) continue;
      const Vec3 sizes = placed.leftCols<3>().colwise().norm();
      const Quat rotation(Mat3(placed.leftCols<3>().colwise().normalized()));
      scene_.tracks.push_back({fmt::format("obstacle {}", ++obstacles),
                               figure.kind == Figure::Kind::Box,
                               scene_.scale * sizes,
                               figure.colour,
                               {{0, scene_.scale * placed.col(3), rotation.normalized()}}});
    }
  }

  /// A square that fills the camera's view. One that is seen from behind would hide the scene.
  void addPlane(const Placement& placed, const Colour& colour, int number) {
    const Vec3 eye(staging_.camera.position.data());
    const Vec3 target(staging_.camera.target.data());
    const Vec3 normal = placed.col(1).normalized();
    if (normal.dot(eye - placed.col(3)) <= 0) return;
    const Vec3 centre = target - normal.dot(target - placed.col(3)) * normal;
    const Vec3 u = 4 * (eye - target).norm() * placed.col(0).normalized();
    const Vec3 v = normal.cross(u);
    Surface square{{}, {{0, 1, 2}, {0, 2, 3}}, colour, fmt::format("plane {}", number)};
    for (const Vec3& corner : {Vec3(-u - v), Vec3(u - v), Vec3(u + v), Vec3(v - u)}) {
      square.vertices.push_back(spotOf(scene_.scale * (centre + corner)));
    }
    scene_.surfaces.push_back(std::move(square));
  }

  void addCamera() {
    const Vec3 eye = scene_.scale * Vec3(staging_.camera.position.data());
    const Vec3 away = eye - scene_.scale * Vec3(staging_.camera.target.data());
    const Vec3 back = away.normalized();
    const Vec3 up = std::abs(back.y()) > 0.99999 ? Vec3(0, 0, -1) : Vec3(0, 1, 0);
    const Vec3 right = up.cross(back).normalized();
    Mat3 axes;
    axes << right, back.cross(right), back;
    scene_.camera = {0, eye, Quat(axes).normalized()};
    scene_.viewingDistance = away.norm();
    scene_.fieldOfView = staging_.camera.fieldOfView;
  }

  Animation& animation_;
  Staging staging_ = animation_.staging();
  Picture start_ = animation_.picture();
  std::vector<Actor> firstCast_ = animation_.actors();
  BakedScene scene_;
  std::map<std::size_t, std::size_t> trackOfActor_;
  std::size_t keyCount_ = 0;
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
  return Baker(animation, options).run(onKey);
}

}  // namespace tumble
