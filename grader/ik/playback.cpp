#include "grader/ik/playback.hpp"

#include "base/ik/scene/scene_file.hpp"
#include "base/physics/figures.hpp"
#include "grader/engine/scenes/scene_playback.hpp"

namespace tumble::ik {
namespace {

constexpr Colour ink{0.16F, 0.18F, 0.24F};

Surface wedge(const Vec3& apex, double radius, double from, double to, const Colour& colour) {
  constexpr std::size_t pieces = 24;
  Surface fan{{}, {}, colour};
  addVertex(fan, apex);
  for (std::size_t k = 0; k <= pieces; ++k) {
    const double angle = std::lerp(from, to, static_cast<double>(k) / pieces);
    addVertex(fan, apex + inSpace(radius * unitAt(angle)));
    if (k > 0) fan.triangles.push_back({0, to > from ? k : k + 1, to > from ? k + 1 : k});
  }
  return fan;
}

class RigPlayback : public ScenePlayback<Scene> {
 public:
  using ScenePlayback::ScenePlayback;

  /// Taking hold of a bone drags its chain's target.
  void pull(const Pull& pull) override {
    Pull onTarget = pull;
    for (std::size_t i = 0; i < scene().rigs.size(); ++i) {
      const Rig& rig = scene().rigs[i];
      if (pull.actor < scene().firstBone(i) || pull.actor >= scene().firstBone(i + 1)) continue;
      if (rig.solver == Solver::None) return;
      onTarget.actor = rig.target;
    }
    ScenePlayback::pull(onTarget);
  }

  std::vector<Gauge> gauges() const override {
    Gauge miss{"largest miss", "m"};
    Gauge rate{"fastest turn", "rad/s"};
    for (const Motion& motion : motions())
      rate.value = std::max(rate.value, motion.angularVelocity.norm());
    for (std::size_t i = 0; i < scene().rigs.size() && !motions().empty(); ++i) {
      const Rig& rig = scene().rigs[i];
      if (rig.solver == Solver::None) continue;
      const Vec2 tip = pointOf(scene().firstBone(i + 1) - 1, 1);
      miss.value = std::max(miss.value, (tip - motions()[rig.target].position.head<2>()).norm());
    }
    return {miss, rate};
  }

  std::vector<std::string> overlayNames() const override { return {"reach"}; }

  /// The ring that each chain could reach with no limits.
  std::vector<Figure> overlay(const std::string& /*name*/) override {
    std::vector<Figure> lines;
    for (std::size_t i = 0; i < scene().rigs.size() && !motions().empty(); ++i) {
      if (scene().rigs[i].solver != Solver::None) addReach(i, lines);
    }
    return lines;
  }

 private:
  Vec2 pointOf(std::size_t bone, double share) const {
    const double length = 2 * scene().cast[bone].halfSizes[0];
    return alongBone(motions()[bone].position, motions()[bone].rotation, length, share);
  }

  void addReach(std::size_t rig, std::vector<Figure>& lines) const {
    const Chain& chain = scene().rigs[rig].chain;
    const Vec2 root = pointOf(scene().firstBone(rig), 0);
    const double hole = 2 * std::ranges::max(chain.bones, {}, &Bone::length).length - chain.reach();
    constexpr int pieces = 64;
    for (const double radius : {chain.reach(), hole}) {
      const auto at = [&](int k) {
        return inSpace(root + radius * unitAt(2 * pi * k / pieces), 0.05);
      };
      for (int k = 0; k < pieces && radius > 0; ++k) {
        lines.push_back(lineFigure(at(k), at(k + 1), {0.5F, 0.54F, 0.62F}));
      }
    }
  }

  // All is flat, so each thing lies a little in front of the one before.
  void paint(Picture& picture) const override {
    double depth = 0;
    for (std::size_t i = 0; i < scene().rigs.size(); ++i) {
      const Rig& rig = scene().rigs[i];
      if (rig.solver == Solver::TwoLink) addReach(i, picture.figures);
      if (rig.solver != Solver::TwoLink && scene().showsLimits) paintLimits(i, depth, picture);
    }
    for (std::size_t bone = scene().targets.size(); bone < motions().size(); ++bone) {
      paintBone(bone, depth += 0.001, picture);
    }
    for (std::size_t i = 0; i < scene().targets.size(); ++i) {
      const Actor& target = scene().cast[i];
      const Vec3 centre = motions()[i].position + Vec3(0, 0, depth);
      picture.figures.push_back(ballFigure(centre, target.halfSizes[0], target.colour));
    }
  }

  /// Two wedges at each limited joint, from the direction of angle 0 to each limit.
  void paintLimits(std::size_t index, double& depth, Picture& picture) const {
    const Rig& rig = scene().rigs[index];
    double zero = rig.attached
                      ? headingOf(motions()[scene().firstBone(rig.parent + 1) - 1].rotation)
                      : rig.chain.heading;
    for (std::size_t place = scene().firstBone(index); const Bone& bone : rig.chain.bones) {
      if (!bone.isFree()) {
        const Vec3 apex = inSpace(pointOf(place, 0), depth += 0.001);
        const double radius = 0.5 * bone.length;
        picture.surfaces.push_back(
            wedge(apex, radius, zero, zero + bone.lower, {0.98F, 0.72F, 0.6F}));
        picture.surfaces.push_back(
            wedge(apex, radius, zero, zero + bone.upper, {0.62F, 0.86F, 0.66F}));
      }
      zero = headingOf(motions()[place++].rotation);
    }
  }

  void paintBone(std::size_t bone, double depth, Picture& picture) const {
    const Vec2 start = pointOf(bone, 0);
    const Vec2 along = pointOf(bone, 1) - start;
    const Vec2 across(-along.y(), along.x());
    const auto at = [&](const Vec2& point, double side) {
      return inSpace(start + point.x() * along + side * point.y() * across, depth);
    };
    Surface shape{{}, {}, scene().cast[bone].colour};
    for (const Vec2& point : scene().profiles[bone - scene().targets.size()]) {
      const std::size_t left = addVertex(shape, at(point, 1));
      addVertex(shape, at(point, -1));
      if (left == 0) continue;
      shape.triangles.push_back({left - 2, left - 1, left + 1});
      shape.triangles.push_back({left - 2, left + 1, left});
    }
    picture.surfaces.push_back(std::move(shape));
    picture.figures.push_back(ballFigure(inSpace(start, depth), 0.02, ink));
  }
};

const bool ikRegistered =
    registerSceneReader("ik", [](const TomlTable& file) { return playbackOf(readScene(file)); });

}  // namespace

std::unique_ptr<Playback> playbackOf(Scene scene) {
  return std::make_unique<RigPlayback>(std::move(scene));
}

}  // namespace tumble::ik
