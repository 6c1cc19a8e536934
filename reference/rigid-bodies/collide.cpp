// spheres.collide (handout section 2.4): all the collisions of one step.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

constexpr int maxSweeps = 30;
constexpr double slowEnough = 1e-5;  // m/s: a contact that closes more slowly is left alone

}  // namespace

// An impulse at one contact can drive a body into another, so we sweep over them all until none is
// closing. Impulses change velocities only: the contacts found at the start stay valid throughout.
void collide(World& world, double /*dt*/) {
  const std::vector<Contact> contacts = world.findContacts();
  for (int sweep = 0; sweep < maxSweeps; ++sweep) {
    bool settled = true;
    for (const Contact& contact : contacts) {
      RigidBody& a = world.bodies[contact.a];
      RigidBody& b = world.bodies[contact.b];
      const Vec3 u = pointVelocity(a, contact.point) - pointVelocity(b, contact.point);
      if (u.dot(contact.normal) > -slowEnough) continue;
      resolveContact(a, b, contact);
      settled = false;
    }
    if (settled) return;
  }
}

}  // namespace tumble::rigid
