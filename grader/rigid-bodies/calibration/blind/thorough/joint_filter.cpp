// Joined bodies do not collide (4.4).
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

bool mayCollide(const World& world, BodyId a, BodyId b) {
  return std::none_of(world.joints.begin(), world.joints.end(), [=](const Joint& joint) {
    return (joint.a == a && joint.b == b) || (joint.a == b && joint.b == a);
  });
}

}  // namespace tumble::rigid
