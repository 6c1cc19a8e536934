// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

Quat shortestTurn(const Vec3& from, const Vec3& to) {
  const Vec3f a = single(from), b = single(to);
  const float angle = std::acos(std::clamp(a.dot(b), -1.0F, 1.0F));
  return Eigen::Quaternionf(Eigen::AngleAxisf(angle, a.cross(sideOf(b, a)).normalized()))
      .cast<double>();
}

Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint) {
  const Vec3f axis = single(parent.rotation) * single(joint.rest);
  const Vec3f direction = (single(child.position) - single(parent.position)).normalized();
  return (single(shortestTurn(wide(axis), wide(direction))) * single(parent.rotation))
      .cast<double>();
}

}  // namespace tumble::ragdoll
