#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {
inline namespace framework {

void Scene::listCast() {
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

Eigen::AlignedBox3d Scene::subject() const {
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
    if (normal.y() > 0.5) space.extend(centre - normal.dot(centre - entry.body.position) * normal);
  }
  return space;
}

}  // namespace framework
}  // namespace tumble::rigid
