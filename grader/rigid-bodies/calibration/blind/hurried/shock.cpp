#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// One sweep per layer, on copies with no bounce and the lower body frozen.
void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double) {
  std::vector<std::size_t> level(world.bodies.size(), 0);  // 0 = fixed
  for (std::size_t i = 0; i < layers.size(); i++) {
    for (BodyId id : layers[i]) level[id] = i + 1;
  }
  for (std::size_t now = 1; now <= layers.size(); now++) {
    for (const Contact& c : contacts) {
      if (std::max(level[c.a], level[c.b]) != now) continue;
      RigidBody a = world.bodies[c.a];
      RigidBody b = world.bodies[c.b];
      a.restitution = b.restitution = 0;
      if (level[c.a] < now) a.fixed = true;
      if (level[c.b] < now) b.fixed = true;
      resolveContact(a, b, c);
      world.bodies[c.a].velocity = a.velocity;
      world.bodies[c.a].angularVelocity = a.angularVelocity;
      world.bodies[c.b].velocity = b.velocity;
      world.bodies[c.b].angularVelocity = b.angularVelocity;
    }
  }
}

}  // namespace tumble::rigid
