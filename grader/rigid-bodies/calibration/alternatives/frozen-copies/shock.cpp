// Shock propagation alone, with no plain sweeps. A lower body is a copy that is fixed.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

void settle(World& world, const Contact& contact, const std::vector<bool>& done) {
  RigidBody a = world.bodies[contact.a];
  RigidBody b = world.bodies[contact.b];
  a.fixed = done[a.id];
  b.fixed = done[b.id];
  a.restitution = 0;
  resolveContact(a, b, contact);
  for (RigidBody* copy : {&a, &b}) {
    if (done[copy->id]) continue;
    copy->restitution = world.bodies[copy->id].restitution;
    world.bodies[copy->id] = *copy;
  }
}

}  // namespace

void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double /*dt*/) {
  std::vector<bool> done(world.bodies.size());
  for (const RigidBody& body : world.bodies) done[body.id] = body.fixed;
  std::vector<bool> reached = done;
  for (const std::vector<BodyId>& layer : layers) {
    for (const BodyId id : layer) reached[id] = true;
    for (int sweep = 0; sweep < 8; ++sweep) {
      for (const Contact& contact : contacts) {
        const bool open = !done[contact.a] || !done[contact.b];
        if (open && reached[contact.a] && reached[contact.b]) settle(world, contact, done);
      }
    }
    done = reached;
  }
}

}  // namespace tumble::rigid
