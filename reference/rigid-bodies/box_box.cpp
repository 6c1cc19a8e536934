// boxes.box (handout section 3.3): where two boxes touch.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

// Adds a contact for each sample of `sampled` that lies in `solid`. The normal is the outward
// normal of `solid`, times `sign`.
void addSamplesInside(const RigidBody& sampled, const RigidBody& solid, double sign,
                      std::vector<Contact>& contacts) {
  for (const Vec3& sample : sampled.shape.collisionSamples()) {
    const Vec3 point = worldFromBody(sampled, sample);
    const SurfaceDistance surface = solid.shape.collisionTest(bodyFromWorld(solid, point));
    if (surface.distance > 0) continue;
    const Vec3 outward = solid.rotation * surface.normal;
    contacts.push_back({point, sign * outward, -surface.distance});
  }
}

}  // namespace

// A corner of either box can enter a face of the other between that face's samples, so we test
// both ways round. The normal must point from b to a: out of b, but into a.
std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  std::vector<Contact> contacts;
  addSamplesInside(a, b, +1, contacts);
  addSamplesInside(b, a, -1, contacts);
  return contacts;
}

}  // namespace tumble::rigid
