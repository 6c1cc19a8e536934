#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Joined bodies don't collide.
bool mayCollide(const World& world, BodyId a, BodyId b) {
  for (const Joint& j : world.joints) {
    if ((j.a == a && j.b == b) || (j.a == b && j.b == a)) return false;
  }
  return true;
}

}  // namespace tumble::rigid
