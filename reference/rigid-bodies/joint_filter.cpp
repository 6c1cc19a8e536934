// joints.filter (handout section 4.4): joined bodies pass through each other.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Joined bodies overlap near their joint, where a contact would fight it.
bool mayCollide(const World& world, BodyId a, BodyId b) {
  for (const Joint& joint : world.joints) {
    if ((joint.a == a && joint.b == b) || (joint.a == b && joint.b == a)) return false;
  }
  return true;
}

}  // namespace tumble::rigid
