// Turns the offset back about the normal of its plane, by the angle in excess.
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

void limitAngle(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3 local = parent.rotation.conjugate() * (child.position - parent.position);
  Vec3 hinge = local.cross(joint.rest);
  const double excess = std::atan2(hinge.norm(), local.dot(joint.rest)) - joint.limit;
  if (excess <= 0) return;
  if (hinge.norm() < 1e-10) hinge = joint.rest.cross(Vec3(0.3, 0.5, 0.01));
  const Vec3 shift =
      parent.rotation * (Eigen::AngleAxisd(excess, hinge.normalized()) * local - local);
  const double share = parent.driven ? 0 : child.mass / (child.mass + parent.mass);
  parent.position -= share * shift;
  child.position += (1 - share) * shift;
}

}  // namespace tumble::ragdoll
