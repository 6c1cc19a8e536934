// A scene of particles, as plain data.
#pragma once

#include "base/link/fields.hpp"
#include "base/link/scene_outline.hpp"
#include "base/particles/obstacles.hpp"

namespace tumble::particles {
inline namespace framework {

/// The cast is the particles, in their order.
struct Scene : SceneOutline {
  std::vector<Particle> particles;
  std::vector<Vec3> velocities;  ///< of each, at time 0
  std::vector<Link> links;
  std::vector<Triangle> sails;
  Obstacles obstacles;

  Vec3 gravity{0, -9.81, 0};
  Air air;
  Vec3 gust = Vec3::Zero();  ///< the wind swings by this much either way
  double gustPeriod = 2;
  double drag = 0;
  std::size_t sweeps = 10;

  // The rest is only for the picture.

  /// Cloth and jelly. A surface's `actors` are its particles, which are then not drawn themselves,
  /// and nor are the links among them.
  std::vector<Surface> skins;
  std::vector<bool> linkShows;
  /// Of the planes, spheres, terrains and meshes, in that order. It may be empty.
  std::vector<Colour> obstacleColours;

  std::size_t add(const std::string& name, const Particle& particle, const Vec3& velocity,
                  const Colour& colour) {
    addActor(name, particle.position, particle.radius, particle.pinned ? 0 : particle.mass, colour);
    particles.push_back(particle);
    velocities.push_back(particle.pinned ? Vec3::Zero() : velocity);
    return particles.size() - 1;
  }

  void join(const Link& link, bool shows = true) {
    links.push_back(link);
    linkShows.push_back(shows);
  }

  double distance(std::size_t a, std::size_t b) const {
    return (particles[a].position - particles[b].position).norm();
  }
};

}  // namespace framework
}  // namespace tumble::particles

namespace tumble {

TUMBLE_FIELDS(particles::Particle, it.position, it.previous, it.force, it.mass, it.radius,
              it.pinned);
TUMBLE_FIELDS(particles::Link, it.kind, it.a, it.b, it.length, it.firmness, it.stiffness,
              it.damping);
TUMBLE_FIELDS(particles::Air, it.wind, it.pressure);
TUMBLE_FIELDS(particles::Proximity, it.distance, it.normal);
TUMBLE_FIELDS(particles::Plane, it.point, it.normal, it.friction);
TUMBLE_FIELDS(particles::Sphere, it.centre, it.radius, it.friction);
TUMBLE_FIELDS(particles::Terrain, it.corner, it.spacing, it.columns, it.rows, it.heights,
              it.friction);
TUMBLE_FIELDS(particles::Mesh, it.vertices, it.triangles, it.friction);
TUMBLE_FIELDS(particles::Obstacles, it.planes, it.spheres, it.terrains, it.meshes);
TUMBLE_FIELDS(particles::Scene, it.staging.dt, it.particles, it.velocities, it.links, it.sails,
              it.obstacles, it.gravity, it.air, it.gust, it.gustPeriod, it.drag, it.sweeps);

}  // namespace tumble
