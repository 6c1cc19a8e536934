// Tests where the bodies would be after this step, and resolves the last contact first.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

RigidBody predicted(RigidBody body, double dt) {
  if (!body.fixed) positionUpdate(body, dt);
  return body;
}

}  // namespace

void collide(World& world, double dt) {
  std::vector<Contact> contacts;
  for (const auto& [first, second] : world.nearbyPairs(dt)) {
    const RigidBody a = predicted(world.bodies[first], dt);
    const RigidBody b = predicted(world.bodies[second], dt);
    for (const Contact& contact : world.contactsBetween(a, b)) contacts.push_back(contact);
  }
  std::reverse(contacts.begin(), contacts.end());
  for (int sweep = 0; sweep < 10; ++sweep) {
    for (const Contact& contact : contacts) {
      resolveContact(world.bodies[contact.a], world.bodies[contact.b], contact);
    }
  }
}

}  // namespace tumble::rigid
