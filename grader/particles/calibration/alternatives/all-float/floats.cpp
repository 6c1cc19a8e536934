// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it is given.
#include <algorithm>
#include <cmath>

#include "base/particles/hooks.hpp"

namespace tumble::particles {
namespace {

using Vec3f = Eigen::Vector3f;

void roundOff(Particle& particle) {
  for (Vec3* vector : {&particle.position, &particle.previous, &particle.force})
    *vector = vector->cast<float>().cast<double>();
  particle.mass = float(particle.mass);
  particle.radius = float(particle.radius);
}

Vec3f velocityOf(const Particle& particle, double dt) {
  return (particle.position.cast<float>() - particle.previous.cast<float>()) / float(dt);
}

void addPull(Particle& a, Particle& b, const Vec3f& pull) {
  roundOff(a);
  roundOff(b);
  a.force = (a.force.cast<float>() + pull).cast<double>();
  b.force = (b.force.cast<float>() - pull).cast<double>();
}

}  // namespace

void integrate(Particle& particle, const Vec3& gravity, double dt) {
  roundOff(particle);
  const float h = float(dt);
  const Vec3f x = particle.position.cast<float>();
  const Vec3f acceleration =
      gravity.cast<float>() + particle.force.cast<float>() / float(particle.mass);
  if (!particle.pinned)
    particle.position =
        (2 * x - particle.previous.cast<float>() + acceleration * h * h).cast<double>();
  particle.previous = x.cast<double>();
  particle.force.setZero();
}

void satisfyStick(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  const Vec3f offset = b.position.cast<float>() - a.position.cast<float>();
  const float distance = offset.norm();
  const float wa = float(a.inverseMass()), wb = float(b.inverseMass());
  const float error = distance - float(link.length);
  if (distance == 0 || wa + wb == 0) return;
  const Vec3f correction = float(link.firmness) * error / (distance * (wa + wb)) * offset;
  a.position = (a.position.cast<float>() + wa * correction).cast<double>();
  b.position = (b.position.cast<float>() - wb * correction).cast<double>();
}

void satisfyRope(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  if ((b.position.cast<float>() - a.position.cast<float>()).norm() > float(link.length))
    satisfyStick(a, b, link);
}

void satisfyBumper(Particle& a, Particle& b, const Link& link) {
  roundOff(a);
  roundOff(b);
  if ((b.position.cast<float>() - a.position.cast<float>()).norm() < float(link.length))
    satisfyStick(a, b, link);
}

void applySpring(Particle& a, Particle& b, const Link& link) {
  const Vec3f span = b.position.cast<float>() - a.position.cast<float>();
  addPull(a, b, float(link.stiffness) * (span.norm() - float(link.length)) * span.normalized());
}

void applyDamper(Particle& a, Particle& b, const Link& link, double dt) {
  const Vec3f along = (b.position.cast<float>() - a.position.cast<float>()).normalized();
  const float rate = (velocityOf(b, dt) - velocityOf(a, dt)).dot(along);
  addPull(a, b, float(link.damping) * rate * along);
}

void relax(World& world) {
  const std::array satisfy{satisfyStick, satisfyRope, satisfyBumper};  // in the order of the kinds
  for (std::size_t sweep = 0; sweep < world.sweeps; ++sweep) {
    for (const Link& link : world.links) {
      const auto kind = static_cast<std::size_t>(link.kind);
      if (kind >= satisfy.size()) continue;
      satisfy[kind](world.particles[link.a], world.particles[link.b], link);
    }
    world.keepOut();
  }
}

void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt) {
  const Vec3f span = (b.position.cast<float>() - a.position.cast<float>())
                         .cross(c.position.cast<float>() - a.position.cast<float>());
  const Vec3f normal = span.normalized();
  const Vec3f mean = (velocityOf(a, dt) + velocityOf(b, dt) + velocityOf(c, dt)) / 3;
  const float speed = (air.wind.cast<float>() - mean).dot(normal);
  const Vec3f share = float(air.pressure) * span.norm() / 6 * speed * std::abs(speed) * normal;
  for (Particle* corner : {&a, &b, &c}) {
    roundOff(*corner);
    corner->force = (corner->force.cast<float>() + share).cast<double>();
  }
}

Proximity nearPlane(const Vec3& point, const Plane& plane) {
  const Vec3f normal = plane.normal.cast<float>();
  return {(point.cast<float>() - plane.point.cast<float>()).dot(normal), normal.cast<double>()};
}

Proximity nearSphere(const Vec3& point, const Sphere& sphere) {
  const Vec3f offset = point.cast<float>() - sphere.centre.cast<float>();
  const float distance = offset.norm();
  if (distance == 0) return {-float(sphere.radius), Vec3::UnitX()};
  return {distance - float(sphere.radius), (offset / distance).cast<double>()};
}

Proximity nearTerrain(const Vec3& point, const Terrain& terrain) {
  const Vec3f inCells =
      (point.cast<float>() - terrain.corner.cast<float>()) / float(terrain.spacing);
  const std::size_t i = std::min(static_cast<std::size_t>(inCells.x()), terrain.columns - 2);
  const std::size_t j = std::min(static_cast<std::size_t>(inCells.z()), terrain.rows - 2);
  const bool xFirst = inCells.x() - static_cast<float>(i) >= inCells.z() - static_cast<float>(j);
  const Vec3f first = terrain.vertex(i, j).cast<float>();
  const Vec3f third = (xFirst ? terrain.vertex(i + 1, j) : terrain.vertex(i, j + 1)).cast<float>();
  Vec3f normal =
      (terrain.vertex(i + 1, j + 1).cast<float>() - first).cross(third - first).normalized();
  if (normal.y() < 0) normal = -normal;
  return {(point.cast<float>() - first).dot(normal), normal.cast<double>()};
}

Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3f x = point.cast<float>();
  const std::array<Vec3f, 3> corners{a.cast<float>(), b.cast<float>(), c.cast<float>()};
  const Vec3f normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
  bool inside = true;
  Vec3f best = corners[0];
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3f& from = corners[i];
    const Vec3f edge = corners[(i + 1) % 3] - from;
    inside = inside && edge.cross(x - from).dot(normal) >= 0;
    const Vec3f foot =
        from + std::clamp((x - from).dot(edge) / edge.squaredNorm(), 0.0F, 1.0F) * edge;
    if ((foot - x).norm() < (best - x).norm()) best = foot;
  }
  if (inside) best = x - (x - corners[0]).dot(normal) * normal;
  return best.cast<double>();
}

void pushOut(Particle& particle, const Proximity& surface, double friction) {
  roundOff(particle);
  const float depth = float(particle.radius) - float(surface.distance);
  if (depth <= 0 || particle.pinned) return;
  const Vec3f normal = surface.normal.cast<float>();
  const Vec3f out = particle.position.cast<float>() + depth * normal;
  const Vec3f stride = out - particle.previous.cast<float>();
  const Vec3f slip = stride - stride.dot(normal) * normal;
  const float grip = std::min(float(friction) * depth, slip.norm());
  particle.position = (out - grip * slip.normalized()).cast<double>();
}

}  // namespace tumble::particles
