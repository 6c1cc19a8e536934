// How this assignment's types travel in a Packet.
#pragma once

#include "base/link/snapshot.hpp"
#include "base/rigid-bodies/hull.hpp"
#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble {

TUMBLE_FIELDS(Polyhedron::Face, it.normal, it.corners);
TUMBLE_FIELDS(rigid::Triangle, it.a, it.b, it.c);

/// Throws MalformedPacket unless these are three or more of the vertices.
inline void requireCorners(const auto& corners, const std::vector<Vec3>& vertices) {
  const auto isVertex = [&](std::size_t corner) { return corner < vertices.size(); };
  if (corners.size() < 3 || !std::all_of(corners.begin(), corners.end(), isVertex))
    throw MalformedPacket();
}

template <>
struct Fields<rigid::Mesh> {
  static void visit(rigid::Mesh& mesh, const auto& each) {
    TriangleMesh tile = mesh.tile();
    Vec3 period = mesh.period();
    const bool wasEmpty = tile.triangles.empty();
    each(tile.vertices, tile.triangles, period);
    if (!wasEmpty || tile.triangles.empty()) return;  // it was written, not read
    for (const auto& corners : tile.triangles) requireCorners(corners, tile.vertices);
    mesh = rigid::Mesh(std::move(tile), period);
  }

  /// It has too many numbers to look into one by one.
  static void visitByName(rigid::Mesh& /*mesh*/, const auto& /*each*/) {}
};

template <>
struct Fields<rigid::Shape> {
  static void visit(rigid::Shape& shape, const auto& each) {
    using rigid::Shape;
    Shape::Kind kind = shape.kind();
    Vec3 halfSizes = shape.halfSizes();
    each(kind, halfSizes);
    if (kind == Shape::Kind::Hull) return visitHull(shape, each);
    if (kind == Shape::Kind::Mesh) return visitMesh(shape, each);
    if (kind == shape.kind()) return;  // it was written, not read
    if (kind == Shape::Kind::Capsule)
      shape = Shape::capsule(halfSizes.x(), halfSizes.y() - halfSizes.x());
    if (kind == Shape::Kind::Sphere) shape = Shape::sphere(halfSizes.x());
    if (kind == Shape::Kind::Box && halfSizes.allFinite() && std::isnormal(halfSizes.minCoeff()) &&
        halfSizes.minCoeff() > 0) {
      shape = Shape::box(halfSizes);
    }
    if (kind == Shape::Kind::Plane) shape = Shape::plane();
  }

  static void visitHull(rigid::Shape& shape, const auto& each) {
    const bool isWritten = shape.kind() == rigid::Shape::Kind::Hull;
    Polyhedron solid = isWritten ? Polyhedron(shape.hull()) : Polyhedron();
    each(solid.vertices, solid.faces);
    if (isWritten) return;
    for (const Polyhedron::Face& face : solid.faces) requireCorners(face.corners, solid.vertices);
    shape = rigid::Shape::hull(rigid::Hull(std::move(solid)));
  }

  static void visitMesh(rigid::Shape& shape, const auto& each) {
    const bool isWritten = shape.kind() == rigid::Shape::Kind::Mesh;
    rigid::Mesh mesh = isWritten ? shape.mesh() : rigid::Mesh();
    each(mesh);
    if (!isWritten) shape = rigid::Shape::mesh(std::move(mesh));
  }

  /// The sizes as a solution asks for them.
  static void visitByName(rigid::Shape& shape, const auto& each) {
    using rigid::Shape;
    double radius = shape.radius();
    Vec3 halfSizes = shape.halfSizes();
    if (shape.kind() == Shape::Kind::Sphere) each("radius()", radius);
    if (shape.kind() == Shape::Kind::Box) each("halfSizes()", halfSizes);
    if (radius != shape.radius() && radius > 0)
      shape = Shape::sphere(radius);
    else if (halfSizes != shape.halfSizes() && shape.kind() == Shape::Kind::Box &&
             halfSizes.allFinite() && halfSizes.minCoeff() > 0)
      shape = Shape::box(halfSizes);
  }
};

TUMBLE_FIELDS(rigid::RigidBody, it.id, it.name, it.shape, it.mass, it.inertia, it.restitution,
              it.friction, it.fixed, it.position, it.rotation, it.velocity, it.angularVelocity,
              it.force, it.torque);
TUMBLE_FIELDS(rigid::Contact, it.point, it.normal, it.depth, it.a, it.b);
TUMBLE_FIELDS(rigid::Plane, it.point, it.normal);
TUMBLE_FIELDS(rigid::Joint, it.a, it.b, it.anchorA, it.anchorB);
TUMBLE_FIELDS(rigid::Extensions, it.spheres, it.boxes, it.joints, it.stacking);
TUMBLE_FIELDS(rigid::SceneBody, it.body, it.inertiaGiven, it.start, it.tubeUntil, it.shapeOf);
TUMBLE_FIELDS(rigid::SceneImpulse, it.time, it.body, it.impulse, it.point);
TUMBLE_FIELDS(rigid::Scene, it.uses, it.gravity, it.collisions, it.bodies, it.joints, it.impulses,
              it.staging.dt, it.scriptName, it.script);
TUMBLE_FIELDS(rigid::Wish, it.line, it.text);
TUMBLE_FIELDS(rigid::Addition, it.bodies, it.joints, it.impulses);
TUMBLE_FIELDS(Camera, it.position, it.target, it.fieldOfView);
TUMBLE_FIELDS(rigid::Direction, it.camera, it.caption);

}  // namespace tumble
