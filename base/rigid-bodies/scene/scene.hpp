// A scene is the constant description from which a World is built and run.
#pragma once

#include "base/link/scene_outline.hpp"
#include "base/rigid-bodies/world.hpp"

namespace tumble::rigid {
inline namespace framework {

struct SceneBody {
  /// As it enters. Its force and torque act all the time.
  RigidBody body;
  /// Take `body.inertia` as it is, and do not ask the solution for the shape's moment.
  bool inertiaGiven = false;
  /// The time at which it enters.
  double start = 0;
  /// Until this time its x and z are put back after every step, as if it sat in an upright tube.
  double tubeUntil = 0;
  Colour colour{0.8F, 0.8F, 0.8F};
};

/// A blow from outside, given through the solution's `applyImpulse`.
struct SceneImpulse {
  double time = 0;
  BodyId body = 0;
  Vec3 impulse = Vec3::Zero();  ///< world space
  Vec3 point = Vec3::Zero();    ///< body space
};

/// Joints and impulses name `bodies[i]` as i + 1, and the world as 0.
struct Scene : SceneOutline {
  Extensions uses;
  Vec3 gravity{0, -9.81, 0};
  bool collisions = true;
  std::vector<SceneBody> bodies;  ///< planes too
  std::vector<Joint> joints;
  std::vector<SceneImpulse> impulses;

  /// Fills in the cast from the bodies. A plane gets no name there, as it is only scenery.
  void listCast() {
    cast.clear();
    lateEntries = true;
    for (const SceneBody& entry : bodies) {
      const RigidBody& body = entry.body;
      const Shape::Kind kind = body.shape.kind();
      Actor& actor = addActor(kind == Shape::Kind::Plane ? "" : body.name, body.position, 0,
                              body.fixed ? 0 : body.mass, entry.colour);
      if (kind == Shape::Kind::Box) actor.shape = Figure::Kind::Box;
      Vec3::Map(actor.halfSizes.data()) = body.shape.halfSizes();
    }
  }

  /// The space that the bodies start in, with the floor below them.
  Eigen::AlignedBox3d subject() const {
    Eigen::AlignedBox3d space;
    for (const SceneBody& entry : bodies) {
      if (entry.body.shape.kind() == Shape::Kind::Plane) continue;
      const Vec3 reach = Vec3::Constant(entry.body.shape.halfSizes().norm());
      space.extend(entry.body.position - reach).extend(entry.body.position + reach);
    }
    for (const SceneBody& entry : bodies) {
      if (entry.body.shape.kind() != Shape::Kind::Plane || space.isEmpty()) continue;
      const Vec3 normal = entry.body.rotation * Vec3::UnitY();
      const Vec3 centre = space.center();
      if (normal.y() > 0.5)
        space.extend(centre - normal.dot(centre - entry.body.position) * normal);
    }
    return space;
  }
};

/// A fixed body that fills the space behind `plane`.
inline RigidBody planeBody(const Plane& plane) {
  RigidBody body;
  body.name = "plane";
  body.shape = Shape::plane();
  body.fixed = true;
  body.restitution = 1;
  body.friction = 0;
  body.position = plane.point;
  // Half a turn about any axis that lies midway between y and the normal takes one to the other.
  const Vec3 midway = Vec3::UnitY() + plane.normal;
  const Vec3 axis = midway.norm() > 1e-9 ? midway.normalized() : Vec3::UnitX();
  body.rotation = Quat(0, axis.x(), axis.y(), axis.z());
  return body;
}

}  // namespace framework
}  // namespace tumble::rigid
