// stacking.shock (handout section 5.2): stacks that do not sink.
//
// After Guendelman, Bridson and Fedkiw, "Nonconvex Rigid Bodies with Stacking" (2003).
#include <algorithm>
#include <utility>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

constexpr int weightSweeps = 50;
constexpr int sweepsPerLayer = 20;

// Takes away `share` of the speed of approach, which is a restitution of share − 1: zero at most.
// A contact takes the lesser restitution of its two bodies, so it is enough to change one.
void resolveWithoutBounce(RigidBody& a, RigidBody& b, const Contact& contact, double share) {
  const double restitution = std::exchange(a.restitution, share - 1);
  resolveContact(a, b, contact);
  a.restitution = restitution;
}

void sweepOver(World& world, const std::vector<Contact>& contacts, double share) {
  for (const Contact& contact : contacts) {
    resolveWithoutBounce(world.bodies[contact.a], world.bodies[contact.b], contact, share);
  }
}

// Gives each contact to the layer of its upper body.
std::vector<std::vector<Contact>> contactsByLayer(const World& world,
                                                  const std::vector<Contact>& contacts,
                                                  const Layers& layers) {
  std::vector<std::size_t> layerOf(world.bodies.size(), 0);
  for (std::size_t level = 0; level < layers.size(); ++level) {
    for (const BodyId id : layers[level]) layerOf[id] = level;
  }
  std::vector<std::vector<Contact>> groups(layers.size());
  for (const Contact& contact : contacts) {
    groups[std::max(layerOf[contact.a], layerOf[contact.b])].push_back(contact);
  }
  return groups;
}

}  // namespace

// Plain sweeps pass weight down a stack so slowly that it sinks. So we settle the layers from the
// bottom up, and hold each one fixed once it is done: nothing above can push it back down.
//
// A fixed layer feels no weight, though, and an overloaded overhang would never tip. Plain sweeps
// come first for that reason.
//
// A full impulse at the first corner of a box rocks it, and a rocking stack walks. So the sweeps of
// a layer start gently, which spreads the load over its contacts, and work up to full impulses.
void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double /*dt*/) {
  const auto groups = contactsByLayer(world, contacts, layers);
  for (int sweep = 0; sweep < weightSweeps; ++sweep) sweepOver(world, contacts, 1);

  std::vector<BodyId> held;
  for (std::size_t level = 0; level < layers.size(); ++level) {
    for (int sweep = 1; sweep <= sweepsPerLayer; ++sweep) {
      sweepOver(world, groups[level], static_cast<double>(sweep) / sweepsPerLayer);
    }
    for (const BodyId id : layers[level]) {
      if (!world.bodies[id].fixed) held.push_back(id);
      world.bodies[id].fixed = true;
    }
  }
  for (const BodyId id : held) world.bodies[id].fixed = false;
}

}  // namespace tumble::rigid
