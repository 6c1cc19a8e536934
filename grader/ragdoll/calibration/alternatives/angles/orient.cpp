// Angle and axis, with the swing in the parent's space, and −q for q.
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

Quat shortestTurn(const Vec3& from, const Vec3& to) {
  const Vec3 axis = from.cross(to);
  const double angle = std::atan2(axis.norm(), from.dot(to));
  const Quat turn(
      Eigen::AngleAxisd(angle, axis.norm() < 1e-9 ? to.unitOrthogonal() : axis.normalized()));
  return Quat(-turn.coeffs());
}

Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint) {
  const Vec3 local = parent.rotation.inverse() * (child.position - parent.position);
  return (parent.rotation * shortestTurn(joint.rest, local.normalized())).normalized();
}

}  // namespace tumble::ragdoll
