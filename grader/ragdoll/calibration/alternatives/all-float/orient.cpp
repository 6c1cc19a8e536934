// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

Quat shortestTurn(const Vec3& from, const Vec3& to) {
  const Vec3f a = from.cast<float>(), b = to.cast<float>();
  const float angle = std::acos(std::clamp(a.dot(b), -1.0F, 1.0F));
  return Eigen::Quaternionf(Eigen::AngleAxisf(angle, a.cross(sideOf(b, a)).normalized()))
      .cast<double>();
}

Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint) {
  const Vec3f axis = parent.rotation.cast<float>() * joint.rest.cast<float>();
  const Vec3f direction =
      (child.position.cast<float>() - parent.position.cast<float>()).normalized();
  return (shortestTurn(axis.cast<double>(), direction.cast<double>()).cast<float>() *
          parent.rotation.cast<float>())
      .cast<double>();
}

}  // namespace tumble::ragdoll
