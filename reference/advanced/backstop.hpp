// A body that a crowd has forced through a mesh or a thin wall would never come back. As a last
// resort, no centre may cross a triangle, or enter a fixed polyhedron.
#pragma once

#include <optional>

#include "touch.hpp"

namespace tumble::rigid {

constexpr double backstopRoom = 0.1;  // of the body's size: how near its centre may come

/// The plane of a triangle that the line from `from` to `to` goes through. It faces `from`.
inline std::optional<Plane> planeCrossed(const Mesh& mesh, const Vec3& from, const Vec3& to) {
  thread_local std::vector<Triangle> near;
  mesh.findTriangles({from.cwiseMin(to), from.cwiseMax(to)}, near);
  for (const Triangle& triangle : near) {
    const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a).normalized();
    const double before = normal.dot(from - triangle.a), after = normal.dot(to - triangle.a);
    if (before * after >= 0) continue;
    const Vec3 crossing = from + before / (before - after) * (to - from);
    if ((nearestOnTriangle(crossing, triangle) - crossing).norm() < 1e-7)
      return Plane{crossing, std::copysign(1.0, before) * normal};
  }
  return {};
}

/// The same for a box or a hull. A line is in it once it has gone in through the planes of some of
/// its faces, unless it has by then gone out through another's.
inline std::optional<Plane> planeCrossed(const Solid& wall, const Vec3& from, const Vec3& to) {
  if (wall.mesh != nullptr) return planeCrossed(*wall.mesh, from, to);
  const Vec3 start = wall.localFromWorld(from), end = wall.localFromWorld(to);
  double entry = -1, exit = 1;
  Vec3 entered = Vec3::Zero();
  const auto passFace = [&](const Vec3& normal, double height) {
    const double before = normal.dot(start) - height, after = normal.dot(end) - height;
    if (after > 0) exit = before > 0 ? -1 : std::min(exit, before / (before - after));
    if (before <= 0 || after > 0 || before / (before - after) < entry) return;
    entry = before / (before - after);
    entered = normal;
  };
  if (wall.isBox()) {
    for (int face = 0; face < 6; ++face)
      passFace((face < 3 ? 1 : -1) * Vec3::Unit(face % 3), wall.half[face % 3]);
  } else {
    for (const auto& [normal, corners] : wall.hull->faces)
      passFace(normal, normal.dot(wall.hull->vertices[corners[0]]));
  }
  if (entry < 0 || entry > exit) return {};
  return Plane{from + entry * (to - from), wall.axes * entered};
}

/// `start` is the body as it was before its move. In a corner it may take several tries.
inline void keepOnItsSide(RigidBody& body, const Solid& start, const Solid& obstacle) {
  const double room = backstopRoom * start.size;
  for (int tries = 0; tries < 4; ++tries) {
    const Vec3 ahead = body.position + room / 2 * (body.position - start.centre).normalized();
    const std::optional<Plane> wall = planeCrossed(obstacle, start.centre, ahead);
    if (!wall) return;
    body.position += (room - wall->normal.dot(body.position - wall->point)) * wall->normal;
    body.velocity -= std::min(0.0, wall->normal.dot(body.velocity)) * wall->normal;
  }
  body.position = start.centre;
}

}  // namespace tumble::rigid
