#include "grader/particles/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/geometry/surfaces.hpp"
#include "base/particles/scene/scene_file.hpp"
#include "base/physics/figures.hpp"
#include "grader/engine/scenes/scene_playback.hpp"

namespace tumble::particles {
namespace {

Surface surfaceOf(const Terrain& terrain) {
  TriangleMesh mesh;
  mesh.addGrid(terrain.columns, terrain.rows,
               [&](std::size_t i, std::size_t j) { return terrain.vertex(i, j); });
  return smoothSurface(mesh);
}

class ParticlePlayback : public ScenePlayback<Scene> {
 public:
  using ScenePlayback::ScenePlayback;

  std::vector<Gauge> gauges() const override {
    std::vector<Gauge> all = pointMassEnergy(scene().gravity);
    double elastic = 0;
    double worst = 0;
    for (const Link& link : scene().links) {
      const double stretch = stretchOf(link);
      elastic += link.stiffness * stretch * stretch / 2;
      worst = std::max(worst, errorOf(link));
    }
    all.push_back({"energy in springs", "J", elastic});
    all.push_back({"worst link error", "m", worst});
    return all;
  }

  std::vector<std::string> overlayNames() const override { return {"links", "velocities"}; }

  std::vector<Figure> overlay(const std::string& name) override {
    if (name != "links") return velocityArrows();
    std::vector<Figure> lines;
    if (motions().empty()) return lines;
    for (const Link& link : scene().links) {
      if (link.kind == Link::Kind::Bumper && errorOf(link) == 0) continue;
      // From green to red, which is an error of 5%.
      const auto heat = static_cast<float>(std::min(1.0, errorOf(link) / (0.05 * link.length)));
      lines.push_back(
          lineFigure(placeOf(link.a), placeOf(link.b), {heat, 0.7F * (1 - heat), 0.1F}));
    }
    return lines;
  }

 private:
  const Vec3& placeOf(std::size_t particle) const { return motions()[particle].position; }

  double stretchOf(const Link& link) const {
    return motions().empty() ? 0 : (placeOf(link.a) - placeOf(link.b)).norm() - link.length;
  }

  double errorOf(const Link& link) const {
    const double stretch = stretchOf(link);
    const bool binds = link.kind == Link::Kind::Stick ||
                       link.kind == (stretch > 0 ? Link::Kind::Rope : Link::Kind::Bumper);
    return binds ? std::abs(stretch) : 0;
  }

  void paint(Picture& picture) const override {
    if (!obstacles_) paintObstacles(obstacles_.emplace());
    picture.figures = obstacles_->figures;
    picture.surfaces = obstacles_->surfaces;
    std::vector<bool> covered(motions().size());
    for (Surface skin : scene().skins) {
      for (const std::size_t particle : skin.actors) addVertex(skin, placeOf(particle));
      const auto [first, last] = std::ranges::minmax(skin.actors);
      for (std::size_t i = first; i <= last; ++i) covered[i] = true;
      picture.surfaces.push_back(std::move(skin));
    }
    for (Actor& actor : actors()) {
      if (actor.mass == 0) actor.colour = {0.25F, 0.27F, 0.32F};
      if (actor.mass == 0 || !covered[actor.id]) picture.figures.push_back(actorFigure(actor));
    }
    Surface rods{{}, {}, {0.42F, 0.44F, 0.5F}};
    for (std::size_t i = 0; i < scene().links.size(); ++i) {
      if (scene().linkShows[i]) addLink(scene().links[i], rods);
    }
    if (!rods.triangles.empty()) picture.surfaces.push_back(std::move(rods));
  }

  /// A spring is a coil, and any other link a rod.
  void addLink(const Link& link, Surface& rods) const {
    const Vec3& from = placeOf(link.a);
    const Vec3 span = placeOf(link.b) - from;
    const double size =
        std::min(scene().particles[link.a].radius, scene().particles[link.b].radius);
    if (link.kind != Link::Kind::Spring || span.isZero()) {
      addRod(rods, from, from + span, (link.kind == Link::Kind::Damper ? 0.2 : 0.4) * size);
      return;
    }
    constexpr int pieces = 72;
    const Vec3 u = size * span.unitOrthogonal();
    const Vec3 v = span.normalized().cross(u);
    Vec3 last = from;
    for (int k = 1; k <= pieces; ++k) {
      Vec3 next = from + span * k / pieces;
      if (k < pieces) next += std::cos(0.8 * k) * u + std::sin(0.8 * k) * v;
      addRod(rods, last, next, 0.15 * size);
      last = next;
    }
  }

  void paintObstacles(Picture& picture) const {
    std::size_t count = 0;
    const auto nextColour = [&] {
      const std::vector<Colour>& colours = scene().obstacleColours;
      return count++ < colours.size() ? colours[count - 1] : Colour{0.84F, 0.85F, 0.87F};
    };
    const auto addGround = [&](Surface surface, const char* kind) {
      surface.colour = nextColour();
      surface.name = fmt::format("{} {}", kind, count);
      picture.surfaces.push_back(std::move(surface));
    };
    const Obstacles& obstacles = scene().obstacles;
    for (const Plane& plane : obstacles.planes) {
      picture.figures.push_back(planeFigure(plane.point, plane.normal, nextColour()));
    }
    for (const Sphere& sphere : obstacles.spheres) {
      picture.figures.push_back(ballFigure(sphere.centre, sphere.radius, nextColour()));
    }
    for (const Terrain& terrain : obstacles.terrains) addGround(surfaceOf(terrain), "terrain");
    for (const Mesh& mesh : obstacles.meshes)
      addGround(facetedSurface({mesh.vertices, mesh.triangles}), "mesh");
  }

  mutable std::optional<Picture> obstacles_;  ///< they never move, so they are painted once
};

const bool particlesRegistered = registerSceneReader(
    "particles", [](const TomlTable& file) { return playbackOf(readScene(file)); });

}  // namespace

std::unique_ptr<Playback> playbackOf(Scene scene) {
  return std::make_unique<ParticlePlayback>(std::move(scene));
}

}  // namespace tumble::particles
