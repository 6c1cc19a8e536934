// Collisions (2.4, 3.5): sweeps of impulses, then a gentle push-out.
#include "base/rigid-bodies/hooks.hpp"
#include "mechanics.hpp"

namespace tumble::rigid {

namespace {

constexpr int collisionSweeps = 30;
constexpr double allowedOverlap = 0.002;  // m; keeps resting contacts alive
constexpr double pushOutShare = 0.2;      // of the remaining overlap, at each contact

// Shifts overlapping bodies apart, the lighter one further. Velocities stay as they are.
void pushOverlapsApart(World& world, const std::vector<Contact>& contacts) {
  std::vector<Vec3> shifts(world.bodies.size(), Vec3::Zero());
  for (const Contact& contact : contacts) {
    const double weightA = world.bodies[contact.a].inverseMass();
    const double weightB = world.bodies[contact.b].inverseMass();
    const double gained = (shifts[contact.a] - shifts[contact.b]).dot(contact.normal);
    const double excess = contact.depth - gained - allowedOverlap;
    if (excess <= 0 || weightA + weightB <= 0) continue;
    const Vec3 push = pushOutShare * excess / (weightA + weightB) * contact.normal;
    shifts[contact.a] += weightA * push;
    shifts[contact.b] -= weightB * push;
  }
  for (BodyId id = 0; id < shifts.size(); ++id) world.bodies[id].position += shifts[id];
}

}  // namespace

void collide(World& world, double) {
  const std::vector<Contact> contacts = world.findContacts();
  mechanics::sweep(world.bodies, contacts, collisionSweeps);
  pushOverlapsApart(world, contacts);
}

}  // namespace tumble::rigid
