#include "grader/ragdoll/playback.hpp"

#include <algorithm>

#include "base/physics/figures.hpp"
#include "base/ragdoll/scene/scene_file.hpp"
#include "grader/engine/scenes/scene_playback.hpp"

namespace tumble::ragdoll {
namespace {

class RagdollPlayback : public ScenePlayback<Scene> {
 public:
  using ScenePlayback::ScenePlayback;

  std::vector<Gauge> gauges() const override {
    std::vector<Gauge> all = pointMassEnergy(scene().settings.gravity);
    const double worst = motions().empty() ? 0 : worstLinkError(scene(), motions());
    all.push_back({"worst link error", "m", worst});
    return all;
  }

  bool isDriven(double from, double to) const override {
    return std::ranges::any_of(scene().balls, &Ball::driven) ||
           std::ranges::any_of(scene().bombs, [&](const Bomb& bomb) {
             return bomb.time >= from - staging().dt && bomb.time <= to;
           });
  }

  std::vector<std::string> overlayNames() const override { return {"limits", "velocities"}; }

  std::vector<Figure> overlay(const std::string& name) override {
    if (name != "limits") return velocityArrows();
    std::vector<Figure> lines;
    for (const Joint& joint : scene().joints) {
      if (!motions().empty() && joint.limit < std::numbers::pi) addCone(joint, lines);
    }
    return lines;
  }

 private:
  void addCone(const Joint& joint, std::vector<Figure>& lines) const {
    constexpr int sides = 16;
    const Motion& parent = motions()[joint.parent];
    const double length = (motions()[joint.child].position - parent.position).norm();
    const Vec3 u = joint.rest.unitOrthogonal();
    const auto rim = [&](int k) -> Vec3 {
      const double angle = 2 * std::numbers::pi * k / sides;
      const Vec3 side = std::cos(angle) * u + std::sin(angle) * joint.rest.cross(u);
      const Vec3 edge = std::cos(joint.limit) * joint.rest + std::sin(joint.limit) * side;
      return parent.position + parent.rotation * (length * edge);
    };
    for (int k = 0; k < sides; ++k) {
      lines.push_back(lineFigure(rim(k), rim(k + 1), {0.1F, 0.6F, 0.3F}));
      if (k % 2 == 0) lines.push_back(lineFigure(parent.position, rim(k), {0.1F, 0.6F, 0.3F}));
    }
  }

  void paint(Picture& picture) const override {
    if (scene().settings.hasFloor) {
      const Vec3 point(0, scene().settings.floorHeight, 0);
      picture.figures.push_back(planeFigure(point, Vec3::UnitY(), scene().floorColour));
    }
    for (Actor& actor : actors()) {
      const int touches = scene().showsTouches ? motions()[actor.id].state : 0;
      if ((touches & TouchesFloor) != 0) actor.colour = {0.98F, 0.76F, 0.15F};
      if ((touches & TouchesBall) != 0) actor.colour = {0.92F, 0.16F, 0.14F};
      picture.figures.push_back(actorFigure(actor));
      if (scene().settings.joints && scene().limbs.empty()) {
        picture.figures.back().style = Figure::Style::Patterned;
      }
    }
    paintBones(picture);
    for (const Bomb& bomb : scene().bombs) {
      // A blast is a shell that grows to the bomb's radius in a quarter of a second.
      const double share = (time() - bomb.time) / 0.25;
      if (share <= 0 || share > 1) continue;
      picture.figures.push_back(ballFigure(bomb.position, share * bomb.radius, {1, 0.5F, 0.1F}));
      picture.figures.back().style = Figure::Style::Wireframe;
    }
  }

  void paintBones(Picture& picture) const {
    // One surface for each colour, however many figures there are.
    const auto rodsOf = [&](std::size_t ball) -> Surface& {
      const Colour& colour = scene().cast[ball].colour;
      const auto found = std::ranges::find(picture.surfaces, colour, &Surface::colour);
      if (found != picture.surfaces.end()) return *found;
      return picture.surfaces.emplace_back(Surface{{}, {}, colour});
    };
    std::vector<bool> hasLimb(scene().balls.size());
    for (std::size_t i = scene().balls.size(); const Limb& limb : scene().limbs) {
      const Motion& parent = motions()[limb.parent];
      const Vec3& bend = motions()[i].position;
      const double radius = 0.9 * scene().cast[i++].halfSizes[0];
      addRod(rodsOf(limb.parent), parent.position + parent.rotation * limb.socket, bend, radius);
      addRod(rodsOf(limb.parent), bend, motions()[limb.child].position, radius);
      hasLimb[limb.child] = true;
    }
    for (const Joint& joint : scene().joints) {
      if (hasLimb[joint.child]) continue;
      // Balls that nearly touch make a body, and those far apart hang on a thin rod.
      const double least =
          std::min(scene().balls[joint.parent].radius, scene().balls[joint.child].radius);
      const double radius = (joint.longest < 3 * least ? 0.6 : 0.15) * least;
      addRod(rodsOf(joint.parent), motions()[joint.parent].position,
             motions()[joint.child].position, radius);
    }
  }
};

const bool ragdollRegistered = registerSceneReader(
    "ragdoll", [](const TomlTable& file) { return playbackOf(readScene(file)); });

}  // namespace

std::unique_ptr<Playback> playbackOf(Scene scene) {
  return std::make_unique<RagdollPlayback>(std::move(scene));
}

double worstLinkError(const Scene& scene, const std::vector<Motion>& motions) {
  double worst = 0;
  for (const Joint& joint : scene.joints) {
    const double distance = (motions[joint.child].position - motions[joint.parent].position).norm();
    worst = std::max({worst, distance - joint.longest, joint.shortest - distance});
  }
  return worst;
}

}  // namespace tumble::ragdoll
