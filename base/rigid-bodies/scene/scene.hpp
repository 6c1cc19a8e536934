// A scene is the constant description from which a World is built and run.
#pragma once

#include "base/link/scene_outline.hpp"
#include "base/rigid-bodies/mesh.hpp"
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

  /// On its way to a solution: the scene id of an earlier body with its hull, in place of a copy.
  BodyId shapeOf = 0;
  bool isLevel = false;
  std::size_t unseenTriangles = 0;  ///< of a level: so many, the last, are not drawn

  bool isScenery() const {
    return body.shape.kind() == Shape::Kind::Plane || body.shape.kind() == Shape::Kind::Mesh;
  }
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
  std::vector<SceneBody> bodies;  ///< planes and obstacles too
  std::vector<Joint> joints;
  std::vector<SceneImpulse> impulses;
  std::string scriptName{};  ///< empty if there is no script
  std::string script{};

  /// Fills in the cast from the bodies, from `first` on. Scenery gets no name there.
  void listCast(std::size_t first = 0) {
    cast.resize(first);
    lateEntries = true;
    for (std::size_t i = first; i < bodies.size(); ++i) {
      const SceneBody& entry = bodies[i];
      const RigidBody& body = entry.body;
      Actor& actor = addActor(entry.isScenery() ? "" : body.name, body.position, 0,
                              body.fixed ? 0 : body.mass, entry.colour);
      if (!entry.isScenery() && body.shape.kind() != Shape::Kind::Sphere)
        actor.shape = Figure::Kind::Box;
      Vec3::Map(actor.halfSizes.data()) = body.shape.halfSizes();
    }
  }

  /// The space that the bodies start in, with the floor below them and any mesh that has an end.
  Eigen::AlignedBox3d subject() const {
    Eigen::AlignedBox3d space;
    for (const SceneBody& entry : bodies) {
      const Shape& shape = entry.body.shape;
      if (shape.kind() == Shape::Kind::Mesh && !entry.isLevel && shape.mesh().period().isZero(0))
        space.extend(shape.mesh().tile().bounds());
      if (entry.isScenery()) continue;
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

/// A script's call of add_body or the like, as a TOML file. Only the grader can read it, and the
/// files that it names. It is empty when the script has no more to add.
struct Wish {
  std::size_t line = 0;
  std::string text;
};

/// What a wish has added to the scene.
struct Addition {
  std::vector<SceneBody> bodies;
  std::vector<Joint> joints;
  std::vector<SceneImpulse> impulses;
};

/// What a script has asked of the picture.
struct Direction {
  std::vector<Camera> camera;        ///< one or none
  std::vector<std::string> caption;  ///< likewise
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

/// An obstacle, with a plane's coefficients.
inline RigidBody meshBody(Mesh mesh) {
  RigidBody body = planeBody({Vec3::Zero(), Vec3::UnitY()});
  body.name = "mesh";
  body.shape = Shape::mesh(std::move(mesh));
  body.rotation = Quat::Identity();
  return body;
}

}  // namespace framework
}  // namespace tumble::rigid
