#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

namespace {

// Samples of `from` that are inside `into`.
void pokeSamples(const RigidBody& from, const RigidBody& into, double sign,
                 std::vector<Contact>& out) {
  for (const Vec3& sample : from.shape.collisionSamples()) {
    Vec3 p = worldFromBody(from, sample);
    SurfaceDistance s = into.shape.collisionTest(bodyFromWorld(into, p));
    if (s.distance >= 0) continue;
    Vec3 n = sign * (into.rotation * s.normal);
    out.push_back(Contact{p, n, -s.distance});
  }
}

}  // namespace

// Both ways round.
std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  std::vector<Contact> out;
  pokeSamples(a, b, 1, out);
  pokeSamples(b, a, -1, out);
  return out;
}

}  // namespace tumble::rigid
