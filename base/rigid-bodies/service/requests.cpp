#include "base/rigid-bodies/service/requests.hpp"

#include "base/rigid-bodies/level_hooks.hpp"
#include "base/rigid-bodies/service/simulation.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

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

std::size_t trianglesLookedAt(const RigidBody& sphere, const Mesh& mesh) {
  const std::size_t before = mesh.handedOut();
  sphereMesh(sphere, mesh);
  return mesh.handedOut() - before;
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
  // A scene's script.
  service.offer("wish", [] { return simulation().script().proceed(); });
  service.offer("grant", [](const Addition& addition) {
    simulation().extend(addition);
    return simulation().script().resume();
  });
  service.offer("direction", [] { return simulation().script().direction(); });
  service.offer("press", [](const std::string& key) {
    simulation().script().press(key);
    return simulation().snapshot();
  });
  return service;
}
