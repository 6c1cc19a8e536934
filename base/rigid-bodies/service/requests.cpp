#include "base/rigid-bodies/service/requests.hpp"

#include "base/rigid-bodies/hooks.hpp"
#include "base/rigid-bodies/service/simulation.hpp"

namespace tumble::rigid {
inline namespace framework {

static Simulation& simulation() {
  return static_cast<Simulation&>(currentRun());
}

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
