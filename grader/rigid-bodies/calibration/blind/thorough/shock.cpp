// Shock propagation (5.2).
#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

namespace {

constexpr int weightSweeps = 5;
constexpr int layerSweeps = 30;

}  // namespace

void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double) {
  // Work on copies that do not bounce, and fix each one when its layer is done.
  std::vector<RigidBody> copies = world.bodies;
  for (RigidBody& copy : copies) copy.restitution = 0;

  // Plain sweeps first, so that lower bodies feel some weight.
  mechanics::sweep(copies, contacts, weightSweeps);

  std::vector<bool> reached(copies.size(), false);
  for (BodyId id = 0; id < copies.size(); ++id) reached[id] = copies[id].fixed;

  for (const std::vector<BodyId>& layer : layers) {
    for (const BodyId id : layer) reached[id] = true;
    std::vector<Contact> active;
    for (const Contact& contact : contacts) {
      const bool settled = copies[contact.a].fixed && copies[contact.b].fixed;
      if (reached[contact.a] && reached[contact.b] && !settled) active.push_back(contact);
    }
    mechanics::sweep(copies, active, layerSweeps);

    for (const BodyId id : layer) {
      world.bodies[id].velocity = copies[id].velocity;
      world.bodies[id].angularVelocity = copies[id].angularVelocity;
      copies[id].fixed = true;
    }
  }
}

}  // namespace tumble::rigid
