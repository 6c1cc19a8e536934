#include "base/rigid-bodies/service/requests.hpp"

#include "base/link/scene_run.hpp"
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

/// Runs a scene: builds its World, lets bodies in on time and calls the `step` hook.
class Simulation : public SceneRun {
 public:
  explicit Simulation(Scene scene)
      : SceneRun(scene.staging.dt), scene_(std::move(scene)), worldIds_(scene_.bodies.size() + 1) {
    world_.gravity = scene_.gravity;
    world_.collisions = scene_.collisions;
    world_.uses = scene_.uses;
    world_.bodies.reserve(worldIds_.size());
    admitBodies();
  }

  World& world() { return world_; }

  /// Adds a blow from outside to those that the scene has.
  void strike(const SceneImpulse& blow) { scene_.impulses.push_back(blow); }

  /// For each of the scene's bodies, the sum of the impulses that contacts, joints and blows gave
  /// it in the last step that was sketched.
  const std::vector<Vec3>& lastImpulses() const { return lastImpulses_; }

  /// The solution's layers of the present contacts, as indices of the scene's bodies.
  Layers sceneLayers() {
    std::map<BodyId, std::size_t> indices;
    for (std::size_t id = 1; id < worldIds_.size(); ++id) indices[worldIds_[id]] = id - 1;
    Layers layers = contactLayers(world_, world_.findContacts());
    for (std::vector<BodyId>& layer : layers) {
      std::erase_if(layer, [&](BodyId id) { return id == 0 || !indices.contains(id); });
      for (BodyId& id : layer) id = indices[id];
    }
    return layers;
  }

 private:
  void step() override {
    const std::vector<Motion> before = isSketching() ? motions() : std::vector<Motion>();
    giveImpulses();
    stubs_.attempt([&] { rigid::step(world_, dt()); });
    holdInTubes();
    if (isSketching()) findImpulses(before);
  }

  void afterStep() override {
    world_.time = time();
    admitBodies();
  }

  std::vector<Motion> motions() const override {
    std::vector<Motion> all;
    all.reserve(world_.bodies.size());
    for (std::size_t index = 0; index < scene_.bodies.size(); ++index) {
      if (isPresent(index + 1)) all.push_back(motionOf(index));
    }
    return all;
  }

  const StubLog& stubs() const override { return stubs_; }

  std::set<std::string> skippedTasks() const override {
    std::set<std::string> skipped = world_.skippedTasks();
    skipped.insert(stubs_.tasks().begin(), stubs_.tasks().end());
    return skipped;
  }

  bool isPresent(BodyId sceneId) const { return sceneId == 0 || worldIds_[sceneId] != 0; }

  Motion motionOf(std::size_t index) const {
    const RigidBody& body = world_.bodies.at(worldIds_[index + 1]);
    return {index, body.position, body.rotation, body.velocity, body.angularVelocity};
  }

  /// A solution need not give its impulses through any one hook, so they are found from their
  /// effect: the change of momentum that gravity and the scene's steady forces do not explain.
  void findImpulses(const std::vector<Motion>& before) {
    lastImpulses_.assign(scene_.bodies.size(), Vec3::Zero());
    for (const Motion& old : before) {
      const RigidBody& body = scene_.bodies[old.index].body;
      if (body.fixed) continue;
      lastImpulses_[old.index] = body.mass * (motionOf(old.index).velocity - old.velocity) -
                                 dt() * (body.mass * scene_.gravity + body.force);
    }
  }

  void admitBodies() {
    for (std::size_t index = 0; index < scene_.bodies.size(); ++index) {
      if (!isPresent(index + 1) && isDue(scene_.bodies[index].start)) admit(index);
    }
    std::erase_if(scene_.joints, [&](const Joint& joint) {
      if (!isPresent(joint.a) || !isPresent(joint.b)) return false;
      world_.joints.push_back(
          {worldIds_[joint.a], worldIds_[joint.b], joint.anchorA, joint.anchorB});
      return true;
    });
  }

  void admit(std::size_t index) {
    const SceneBody& entry = scene_.bodies[index];
    RigidBody body = entry.body;
    body.id = worldIds_[index + 1] = world_.bodies.size();
    if (!body.force.isZero(0) || !body.torque.isZero(0)) {
      world_.loads.push_back({body.id, body.force, body.torque});
      body.force = body.torque = Vec3::Zero();
    }
    if (!entry.inertiaGiven && body.shape.kind() != Shape::Kind::Plane) {
      stubs_.attempt([&] { body.inertia = body.mass * moment(body.shape); });
    }
    world_.bodies.push_back(std::move(body));
    if (!isDue(entry.tubeUntil)) inTubes_.push_back(index);
  }

  void giveImpulses() {
    std::erase_if(scene_.impulses, [&](const SceneImpulse& blow) {
      if (!isDue(blow.time) || !isPresent(blow.body)) return false;
      RigidBody& body = world_.bodies.at(worldIds_[blow.body]);
      const Vec3 point = body.position + body.rotation * blow.point;
      stubs_.attempt([&] { applyImpulse(body, blow.impulse, point); });
      return true;
    });
  }

  void holdInTubes() {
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

  Scene scene_;  ///< its joints and impulses are those still to come
  World world_;
  std::vector<BodyId> worldIds_;      ///< by scene id; 0 until the body enters
  std::vector<std::size_t> inTubes_;  ///< those of the scene's bodies that entered in a tube
  StubLog stubs_;
  std::vector<Vec3> lastImpulses_;
};

Simulation& simulation() {
  return static_cast<Simulation&>(currentRun());
}

}  // namespace

World& loadedWorld() {
  return simulation().world();
}

RigidBody applyImpulses(RigidBody body, const std::vector<std::pair<Vec3, Vec3>>& blows) {
  for (const auto& [impulse, point] : blows) applyImpulse(body, impulse, point);
  return body;
}

RigidBody update(RigidBody body, const std::string& order, const Vec3& gravity, double dt) {
  for (const char kind : order)
    kind == 'v' ? velocityUpdate(body, gravity, dt) : positionUpdate(body, dt);
  return body;
}

std::vector<RigidBody> bodies(const World& world) {
  return world.bodies;
}

std::vector<Contact> findContacts(World& world) {
  return world.findContacts();
}

std::vector<RigidBody> runPhase(World& world, Phase phase, double dt) {
  constexpr std::array phases{&World::resolveCollisions, &World::updateVelocities,
                              &World::propagateShocks,   &World::enforceJoints,
                              &World::updatePositions,   &World::correctJoints};
  (world.*phases.at(static_cast<std::size_t>(phase)))(dt);
  return world.bodies;
}

}  // namespace framework
}  // namespace tumble::rigid

tumble::Service tumble::assignmentService() {
  using namespace rigid;
  Service service = sceneService<Simulation, Scene>();
  // The window's mouse and overlays.
  service.offer("strike", [](const SceneImpulse& blow) {
    simulation().strike(blow);
    return simulation().snapshot();
  });
  service.offer("lastImpulses", [] { return simulation().lastImpulses(); });
  service.offer("sceneLayers", [] { return simulation().sceneLayers(); });
  return service;
}
