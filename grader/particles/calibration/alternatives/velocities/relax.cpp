// Sweeps forwards and backwards by turns.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

void relax(World& world) {
  const std::size_t count = world.links.size();
  for (std::size_t left = world.sweeps; left > 0; --left) {
    for (std::size_t k = 0; k < count; ++k) {
      const Link& link = world.links[left % 2 == 0 ? count - 1 - k : k];
      if (link.kind == Link::Kind::Spring || link.kind == Link::Kind::Damper) continue;
      const auto satisfy = link.kind == Link::Kind::Stick  ? satisfyStick
                           : link.kind == Link::Kind::Rope ? satisfyRope
                                                           : satisfyBumper;
      satisfy(world.particles[link.a], world.particles[link.b], link);
    }
    world.keepOut();
  }
}

}  // namespace tumble::particles
