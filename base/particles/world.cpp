#include "base/particles/world.hpp"

#include <utility>

#include "base/particles/hooks.hpp"

namespace tumble::particles {
namespace {

/// A particle that has gone over the border and come back underneath stays underneath.
void keepAbove(Particle& particle, const Terrain& terrain) {
  if (!terrain.covers(particle.position)) return;
  const Proximity ground = nearTerrain(particle.position, terrain);
  const double stride = (particle.position - particle.previous).norm();
  if (ground.distance >= -particle.radius - stride) pushOut(particle, ground, terrain.friction);
}

/// A triangle has no inside, so "inside" means that the particle went through it in this step.
Proximity nearTriangle(const Particle& particle, const Vec3& a, const Vec3& b, const Vec3& c) {
  Vec3 face = (b - a).cross(c - a).normalized();
  if (face.dot(particle.previous - a) < 0) face = -face;
  const double before = face.dot(particle.previous - a);
  const double now = face.dot(particle.position - a);
  if (now < 0) {
    const Vec3 crossing =
        particle.previous + before / (before - now) * (particle.position - particle.previous);
    const double miss = (closestOnTriangle(crossing, a, b, c) - crossing).norm();
    // The hook may work in single precision, which rounds in proportion to the coordinates.
    if (miss <= 1e-5 * (particle.radius + crossing.norm())) return {now, face};
  }
  const Vec3 offset = particle.position - closestOnTriangle(particle.position, a, b, c);
  return {offset.norm(), offset.isZero(0) ? face : offset.normalized()};
}

/// Only the nearest triangle pushes. Its neighbours' edges would be bumps in a flat floor.
void keepOff(Particle& particle, const Mesh& mesh, const TriangleTree& tree) {
  const Vec3 reach = Vec3::Constant(particle.radius);
  const Eigen::AlignedBox3d path(particle.position.cwiseMin(particle.previous) - reach,
                                 particle.position.cwiseMax(particle.previous) + reach);
  Proximity nearest{particle.radius};
  tree.forEachNear(path, [&](const Triangle& corners) {
    const auto& [a, b, c] = corners;
    const Proximity each =
        nearTriangle(particle, mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
    if (each.distance < nearest.distance) nearest = each;
  });
  if (nearest.distance < particle.radius) pushOut(particle, nearest, mesh.friction);
}

}  // namespace

World::World(Obstacles obstacles) : obstacles_(std::move(obstacles)) {
  for (const Mesh& mesh : obstacles_.meshes) trees_.emplace_back(mesh);
}

void World::step(double dt) {
  gatherForces(dt);
  stubs_.attempt([&] {
    for (Particle& particle : particles) integrate(particle, gravity, dt);
  });
  if (!links.empty() || !obstacles_.empty()) stubs_.attempt([&] { relax(*this); });
}

void World::gatherForces(double dt) {
  for (Particle& particle : particles) {
    particle.force -= drag * particle.mass * particle.velocity(dt);
  }
  stubs_.attempt([&] {
    for (const Link& link : links) {
      Particle& a = particles[link.a];
      Particle& b = particles[link.b];
      if (link.kind == Link::Kind::Spring) applySpring(a, b, link);
      if (link.kind == Link::Kind::Damper) applyDamper(a, b, link, dt);
    }
  });
  stubs_.attempt([&] {
    for (const auto& [a, b, c] : sails)
      applyWind(particles[a], particles[b], particles[c], air, dt);
  });
}

void World::keepOut() {
  ++keepOutCalls_;
  const auto eachParticle = [&](const auto& push) {
    stubs_.attempt([&] {
      for (Particle& particle : particles) push(particle);
    });
  };
  for (const Plane& plane : obstacles_.planes) {
    eachParticle([&](Particle& p) { pushOut(p, nearPlane(p.position, plane), plane.friction); });
  }
  for (const Sphere& sphere : obstacles_.spheres) {
    eachParticle([&](Particle& p) { pushOut(p, nearSphere(p.position, sphere), sphere.friction); });
  }
  for (const Terrain& terrain : obstacles_.terrains) {
    eachParticle([&](Particle& p) { keepAbove(p, terrain); });
  }
  for (std::size_t i = 0; i < trees_.size(); ++i) {
    eachParticle([&](Particle& p) { keepOff(p, obstacles_.meshes[i], trees_[i]); });
  }
}

}  // namespace tumble::particles
