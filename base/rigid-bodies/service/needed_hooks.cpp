#include "base/rigid-bodies/service/needed_hooks.hpp"

#include "base/link/protocol.hpp"
#include "base/rigid-bodies/level_hooks.hpp"
#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

/// Only a call can tell a hook from its stub.
void requireHook(const std::string& what, const std::string& hook,
                 const std::function<void()>& call) try {
  call();
} catch (const NotAttempted& stub) {
  const std::string task = stub.task;
  throw SceneStopped{
      "this scene has " + what + ", which needs the hook " + hook + " of level_hooks.hpp; " +
          (task == "shapes" ? "the solution lacks it" : "the task " + task + " is not attempted"),
      task};
}

/// It sinks a little into the plane y = 0.
RigidBody sampleBody(const Shape& shape) {
  RigidBody body;
  body.shape = shape;
  body.position.y() = 0.9 * shape.halfSizes().y();
  return body;
}

}  // namespace

void NeededHooks::require(const RigidBody& body, bool collisions) {
  using Kind = Shape::Kind;
  const Kind kind = body.shape.kind();
  const bool isFirst = seen_.insert(kind).second;
  const bool isFirstToMove = !body.fixed && moving_.insert(kind).second;
  const auto floor = [] {
    return Mesh({{Vec3(-1, 0, -1), Vec3(0, 0, 2), Vec3(1, 0, -1)}, {{0, 1, 2}}});
  };

  if (isFirst && (kind == Kind::Capsule || kind == Kind::Hull)) {
    const char* what = kind == Kind::Capsule ? "a capsule" : "a hull";
    requireHook(what, "anyShapeMoment", [&] { anyShapeMoment(body.shape); });
    const RigidBody plane = planeBody({Vec3::Zero(), Vec3::UnitY()});
    if (collisions)
      requireHook(what, "anyShapeContacts",
                  [&] { anyShapeContacts(sampleBody(body.shape), plane); });
  }
  if (isFirst && kind == Kind::Mesh) {
    requireHook("an obstacle", "sphereMesh",
                [&] { sphereMesh(sampleBody(Shape::sphere(0.2)), floor()); });
  }
  const bool isNews = kind == Kind::Mesh ? isFirst : kind == Kind::Box && isFirstToMove;
  if (isNews && collisions && seen_.contains(Kind::Mesh) && moving_.contains(Kind::Box)) {
    const RigidBody box = sampleBody(Shape::box({0.2, 0.1, 0.3}));
    requireHook("a box and an obstacle", "anyShapeContacts",
                [&] { anyShapeContacts(box, meshBody(floor())); });
  }
}

}  // namespace framework
}  // namespace tumble::rigid
