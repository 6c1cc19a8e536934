#include "base/rigid-bodies/service/simulation.hpp"

#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {
inline namespace framework {

Simulation::Simulation(Scene scene) : SceneRun(scene.staging.dt), scene_(std::move(scene)) {
  world_.gravity = scene_.gravity;
  world_.collisions = scene_.collisions;
  world_.uses = scene_.uses;
  world_.bodies.reserve(scene_.bodies.size() + 1);
  takeIn(0);
  if (!scene_.scriptName.empty())
    script_ = std::make_unique<SceneScript>(scene_.scriptName, scene_.script, world_);
}

SceneScript& Simulation::script() {
  if (!script_) throw std::logic_error("the scene has no script");
  return *script_;
}

void Simulation::extend(const Addition& addition) {
  const std::size_t first = scene_.bodies.size();
  for (const SceneBody& entry : addition.bodies) scene_.bodies.push_back(entry);
  for (const Joint& joint : addition.joints) scene_.joints.push_back(joint);
  for (const SceneImpulse& blow : addition.impulses) strike(blow);
  takeIn(first);
}

Layers Simulation::sceneLayers() {
  std::map<BodyId, std::size_t> indices;
  for (std::size_t id = 1; id < worldIds_.size(); ++id) indices[worldIds_[id]] = id - 1;
  Layers layers = contactLayers(world_, world_.findContacts());
  for (std::vector<BodyId>& layer : layers) {
    std::erase_if(layer, [&](BodyId id) { return id == 0 || !indices.contains(id); });
    for (BodyId& id : layer) id = indices[id];
  }
  return layers;
}

void Simulation::step() {
  const std::vector<Motion> before = isSketching() ? motions() : std::vector<Motion>();
  giveImpulses();
  const auto takeStep = [&] { stubs_.attempt([&] { rigid::step(world_, dt()); }); };
  script_ ? script_->during(takeStep) : takeStep();
  holdInTubes();
  if (isSketching()) findImpulses(before);
}

void Simulation::afterStep() {
  world_.time = time();
  admitBodies();
}

std::vector<Motion> Simulation::motions() const {
  std::vector<Motion> all;
  all.reserve(world_.bodies.size());
  for (std::size_t index = 0; index < scene_.bodies.size(); ++index) {
    if (isPresent(index + 1)) all.push_back(motionOf(index));
  }
  return all;
}

std::set<std::string> Simulation::skippedTasks() const {
  std::set<std::string> skipped = world_.skippedTasks();
  skipped.insert(stubs_.tasks().begin(), stubs_.tasks().end());
  return skipped;
}

Motion Simulation::motionOf(std::size_t index) const {
  const RigidBody& body = world_.bodies.at(worldIds_[index + 1]);
  return {index, body.position, body.rotation, body.velocity, body.angularVelocity};
}

/// A solution need not give its impulses through any one hook, so they are found from their
/// effect: the change of momentum that gravity and the scene's steady forces do not explain.
void Simulation::findImpulses(const std::vector<Motion>& before) {
  lastImpulses_.assign(scene_.bodies.size(), Vec3::Zero());
  for (const Motion& old : before) {
    const RigidBody& body = scene_.bodies[old.index].body;
    if (body.fixed) continue;
    lastImpulses_[old.index] = body.mass * (motionOf(old.index).velocity - old.velocity) -
                               dt() * (body.mass * scene_.gravity + body.force);
  }
}

/// Readies the scene's bodies from `first` on.
void Simulation::takeIn(std::size_t first) {
  worldIds_.resize(scene_.bodies.size() + 1);
  for (std::size_t index = first; index < scene_.bodies.size(); ++index) {
    SceneBody& entry = scene_.bodies[index];
    if (entry.shapeOf != 0) entry.body.shape = scene_.bodies.at(entry.shapeOf - 1).body.shape;
    if (entry.body.shape.kind() > Shape::Kind::Plane) world_.uses.spheres = true;
    needs_.require(entry.body, scene_.collisions);
  }
  admitBodies(first);
}

void Simulation::admitBodies(std::size_t first) {
  for (std::size_t index = first; index < scene_.bodies.size(); ++index) {
    if (!isPresent(index + 1) && isDue(scene_.bodies[index].start)) admit(index);
  }
  std::erase_if(scene_.joints, [&](const Joint& joint) {
    if (!isPresent(joint.a) || !isPresent(joint.b)) return false;
    world_.joints.push_back({worldIds_[joint.a], worldIds_[joint.b], joint.anchorA, joint.anchorB});
    return true;
  });
}

void Simulation::admit(std::size_t index) {
  const SceneBody& entry = scene_.bodies[index];
  RigidBody body = entry.body;
  body.id = worldIds_[index + 1] = world_.bodies.size();
  if (!body.force.isZero(0) || !body.torque.isZero(0)) {
    world_.loads.push_back({body.id, body.force, body.torque});
    body.force = body.torque = Vec3::Zero();
  }
  if (!entry.inertiaGiven && !entry.isScenery()) {
    const bool isBallOrBox = body.shape.kind() < Shape::Kind::Plane;
    stubs_.attempt([&] {
      body.inertia = body.mass * (isBallOrBox ? moment(body.shape) : anyShapeMoment(body.shape));
    });
  }
  world_.bodies.push_back(std::move(body));
  if (!isDue(entry.tubeUntil)) inTubes_.push_back(index);
}

void Simulation::giveImpulses() {
  std::erase_if(scene_.impulses, [&](const SceneImpulse& blow) {
    if (!isDue(blow.time) || !isPresent(blow.body)) return false;
    RigidBody& body = world_.bodies.at(worldIds_[blow.body]);
    const Vec3 point = body.position + body.rotation * blow.point;
    stubs_.attempt([&] { applyImpulse(body, blow.impulse, point); });
    return true;
  });
}

void Simulation::holdInTubes() {
  for (const std::size_t index : inTubes_) {
    const SceneBody& entry = scene_.bodies[index];
    if (isDue(entry.tubeUntil)) continue;
    RigidBody& body = world_.bodies.at(worldIds_[index + 1]);
    const Vec3 position(entry.body.position.x(), body.position.y(), entry.body.position.z());
    const Vec3 velocity(0, body.velocity.y(), 0);
    if (position == body.position && velocity == body.velocity) continue;
    body.position = position;
    body.velocity = velocity;
    body.stash.clear();
  }
}

}  // namespace framework
}  // namespace tumble::rigid
