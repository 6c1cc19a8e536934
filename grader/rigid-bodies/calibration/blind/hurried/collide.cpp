#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Ten sweeps. Parting contacts are skipped by resolveContact.
void collide(World& world, double) {
  std::vector<Contact> cs = world.findContacts();
  for (int i = 0; i < 10; i++) {
    for (const Contact& c : cs) resolveContact(world.bodies[c.a], world.bodies[c.b], c);
  }
}

}  // namespace tumble::rigid
