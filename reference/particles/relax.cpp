// links.relax (handout section 2.4): all the constraints at once.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

// Satisfying one link disturbs its neighbours, but by less in each sweep (Gauss–Seidel). The
// obstacles have the last word, since a particle inside one shows more than a stretched link does.
void relax(World& world) {
  for (std::size_t sweep = 0; sweep < world.sweeps; ++sweep) {
    for (const Link& link : world.links) {
      Particle& a = world.particles[link.a];
      Particle& b = world.particles[link.b];
      if (link.kind == Link::Kind::Stick) satisfyStick(a, b, link);
      if (link.kind == Link::Kind::Rope) satisfyRope(a, b, link);
      if (link.kind == Link::Kind::Bumper) satisfyBumper(a, b, link);
    }
    world.keepOut();
  }
}

}  // namespace tumble::particles
