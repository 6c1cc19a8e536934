// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void keepDistance(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3f offset = single(child.position) - single(parent.position);
  const float distance = offset.norm();
  const float error =
      distance - std::clamp(distance, single(joint.shortest), single(joint.longest));
  share(parent, child, &Ball::position, error * offset.normalized());
}

}  // namespace tumble::ragdoll
