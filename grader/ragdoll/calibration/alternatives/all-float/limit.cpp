// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void limitAngle(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3f axis = parent.rotation.cast<float>() * joint.rest.cast<float>();
  const Vec3f offset = child.position.cast<float>() - parent.position.cast<float>();
  const float angle = std::acos(std::clamp(offset.normalized().dot(axis), -1.0F, 1.0F));
  const float limit = float(joint.limit);
  if (angle <= limit) return;
  const Vec3f edge = std::cos(limit) * axis + std::sin(limit) * sideOf(offset, axis);
  share(child, parent, &Ball::position, offset.norm() * edge - offset);
}

}  // namespace tumble::ragdoll
