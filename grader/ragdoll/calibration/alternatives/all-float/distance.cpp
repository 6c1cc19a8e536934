// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void keepDistance(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3f offset = child.position.cast<float>() - parent.position.cast<float>();
  const float distance = offset.norm();
  const float error = distance - std::clamp(distance, float(joint.shortest), float(joint.longest));
  share(parent, child, &Ball::position, error * offset.normalized());
}

}  // namespace tumble::ragdoll
