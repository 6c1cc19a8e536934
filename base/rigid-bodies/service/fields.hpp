// How this assignment's types travel in a Packet.
#pragma once

#include "base/link/snapshot.hpp"
#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble {

template <>
struct Fields<rigid::Shape> {
  static void visit(rigid::Shape& shape, const auto& each) {
    using rigid::Shape;
    Shape::Kind kind = shape.kind();
    Vec3 halfSizes = shape.halfSizes();
    each(kind, halfSizes);
    if (kind == shape.kind()) return;  // it was written, not read
    if (kind == Shape::Kind::Sphere) shape = Shape::sphere(halfSizes.x());
    if (kind == Shape::Kind::Box && halfSizes.allFinite() && std::isnormal(halfSizes.minCoeff()) &&
        halfSizes.minCoeff() > 0) {
      shape = Shape::box(halfSizes);
    }
    if (kind == Shape::Kind::Plane) shape = Shape::plane();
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
TUMBLE_FIELDS(rigid::SceneBody, it.body, it.inertiaGiven, it.start, it.tubeUntil);
TUMBLE_FIELDS(rigid::SceneImpulse, it.time, it.body, it.impulse, it.point);
TUMBLE_FIELDS(rigid::Scene, it.uses, it.gravity, it.collisions, it.bodies, it.joints, it.impulses,
              it.staging.dt);

}  // namespace tumble
