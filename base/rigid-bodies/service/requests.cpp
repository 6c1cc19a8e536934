// The requests that a rigid-body solution answers: each hook by itself, and whole scenes.
#include <optional>

#include "base/link/service.hpp"
#include "base/rigid-bodies/hooks.hpp"
#include "base/rigid-bodies/service/fields.hpp"
#include "base/rigid-bodies/service/simulation.hpp"

namespace tumble {
namespace {

using namespace rigid;

/// The scene that was loaded last.
std::optional<Simulation> running;

void offerBodyHooks(Service& service) {
  service.offer("moment", moment);
  service.offer("worldFromBody", worldFromBody);
  service.offer("bodyFromWorld", bodyFromWorld);
  service.offer("pointVelocity", pointVelocity);
  service.offer("worldInertia", worldInertia);
  service.offer("worldInverseInertia", worldInverseInertia);
  service.offer("applyImpulses",
                [](RigidBody& body, const std::vector<std::pair<Vec3, Vec3>>& all) {
                  for (const auto& [impulse, point] : all) applyImpulse(body, impulse, point);
                  return body;
                });
  // `order` has a 'v' for each velocity update and a 'p' for each position update.
  service.offer("update", [](RigidBody& body, const std::string& order, const Vec3& g, double dt) {
    for (const char update : order) {
      update == 'v' ? velocityUpdate(body, g, dt) : positionUpdate(body, dt);
    }
    return body;
  });
}

void offerPairHooks(Service& service) {
  service.offer("sphereSphere", sphereSphere);
  service.offer("spherePlane", spherePlane);
  service.offer("boxPlane", boxPlane);
  service.offer("boxSphere", boxSphere);
  service.offer("boxBox", boxBox);
  service.offer("resolveContact", [](RigidBody& a, RigidBody& b, const Contact& contact) {
    resolveContact(a, b, contact);
    return std::pair(a, b);
  });
  service.offer("jointError", jointError);
  service.offer("jointJacobian", jointJacobian);
  service.offer("applyJointForce", [](RigidBody& a, RigidBody& b, const Joint& joint) {
    applyJointForce(a, b, joint);
    return std::pair(a, b);
  });
}

void offerWorldHooks(Service& service) {
  service.offer("load", [](const Scene& scene) { return running.emplace(scene).snapshot(); });
  service.offer("advance", [](std::size_t steps, bool sketch) {
    running.value().advance(steps, sketch);
    return running->snapshot();
  });
  service.offer("strike", [](const SceneImpulse& blow) {
    running.value().strike(blow);
    return running->snapshot();
  });
  service.offer("lastImpulses", [] { return running.value().lastImpulses(); });
  service.offer("sceneLayers", [] { return running.value().sceneLayers(); });
  service.offer("bodies", [] { return running.value().world().bodies; });
  service.offer("findContacts", [] { return running.value().world().findContacts(); });
  service.offer("collide", [](double dt) {
    collide(running.value().world(), dt);
    return running->snapshot();
  });
  service.offer("mayCollide",
                [](BodyId a, BodyId b) { return mayCollide(running.value().world(), a, b); });
  service.offer("contactLayers", [](const std::vector<Contact>& contacts) {
    return contactLayers(running.value().world(), contacts);
  });
  service.offer("propagateShock",
                [](const std::vector<Contact>& contacts, const Layers& layers, double dt) {
                  propagateShock(running.value().world(), contacts, layers, dt);
                  return running->snapshot();
                });
}

}  // namespace

Service assignmentService() {
  Service service;
  offerBodyHooks(service);
  offerPairHooks(service);
  offerWorldHooks(service);
  return service;
}

}  // namespace tumble
