#include "grader/rigid-bodies/growing_scene.hpp"

#include "base/rigid-bodies/service/fields.hpp"
#include "grader/system/text.hpp"

namespace tumble::rigid {
namespace {

/// A hull travels once, with the first body that has it. These bodies follow `before` others.
void shareHulls(std::vector<SceneBody>& bodies, std::size_t before,
                std::map<const Hull*, BodyId>& owners) {
  for (SceneBody& entry : bodies) {
    ++before;
    if (entry.body.shape.kind() != Shape::Kind::Hull) continue;
    const auto [owner, isFirst] = owners.emplace(&entry.body.shape.hull(), before);
    if (isFirst) continue;
    entry.shapeOf = owner->second;
    entry.body.shape = {};
  }
}

}  // namespace

GrowingScene::GrowingScene(Scene scene) : plain_(std::move(scene)) {
  dress(plain_, 0);
}

GrowingScene::GrowingScene(SceneBuilder builder) {
  dress(builder.scene, 0);
  if (builder.scene.scriptName.empty()) {
    plain_ = std::move(builder.scene);
  } else {
    start_ = builder_ = std::move(builder);
  }
}

/// Lists the bodies from `first` on in the cast, with their surfaces.
void GrowingScene::dress(Scene& scene, std::size_t first) {
  scene.listCast(first);
  for (std::size_t i = first; i < scene.bodies.size(); ++i)
    scene.cast[i].model = models_.surfaceOf(scene.bodies[i]);
}

Snapshot GrowingScene::load(SceneClient& client) const {
  Scene scene = now();
  std::map<const Hull*, BodyId> owners;
  shareHulls(scene.bodies, 0, owners);
  return client.load(scene);
}

Snapshot GrowingScene::begin(SceneClient& client) {
  builder_ = start_;
  if (!builder_) return load(client);
  SceneBuilder& builder = *builder_;
  models_ = {};
  hullOwners_.clear();
  camera_.reset();
  load(client);
  grantWishes(client, builder);
  builder.frame();
  followDirection(client, builder.scene);
  builder.scene.staging.camera = camera_.value_or(builder.scene.staging.camera);
  return client.advance(0);
}

Snapshot GrowingScene::advance(SceneClient& client, std::size_t from, std::size_t to, bool sketch) {
  Snapshot snapshot = client.advance(to - from, sketch);
  if (!builder_) return snapshot;
  SceneBuilder& builder = *builder_;
  while (snapshot.steps < to) {
    if (!grantWishes(client, builder)) throw Connection::garbled();
    snapshot = client.advance(to - snapshot.steps, sketch);
  }
  followDirection(client, builder.scene);
  return snapshot;
}

/// Gives whether there were any.
bool GrowingScene::grantWishes(SceneClient& client, SceneBuilder& builder) try {
  Wish wish = client.call<Wish>("wish");
  if (wish.text.empty()) return false;
  while (!wish.text.empty()) {
    const std::size_t before = builder.scene.bodies.size();
    Addition addition = builder.grant(wish);
    dress(builder.scene, before);
    shareHulls(addition.bodies, before, hullOwners_);
    wish = client.call<Wish>("grant", addition);
  }
  client.recast(builder.scene);
  return true;
} catch (const InputError& error) {
  builder.scene.bodies.resize(builder.scene.cast.size());
  SolutionFault fault(SolutionFault::Kind::Crashed, shortened(error.what(), 1000));
  fault.isSentence = true;
  throw SolutionFault(fault);
}

void GrowingScene::followDirection(SceneClient& client, Scene& scene) {
  const auto direction = client.call<Direction>("direction");
  if (!direction.caption.empty()) scene.caption = shortened(direction.caption[0], 300);
  if (direction.camera.empty()) return;
  Camera camera = direction.camera[0];
  if (camera.fieldOfView == 0) camera.fieldOfView = scene.staging.camera.fieldOfView;
  camera_ = camera;
}

}  // namespace tumble::rigid
