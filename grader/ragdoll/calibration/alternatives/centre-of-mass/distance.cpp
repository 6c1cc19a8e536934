// A link that is too long or too short is an overlap, and is solved as one.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

void keepDistance(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3 span = child.position - parent.position;
  const double over = span.norm() - joint.longest;
  const double under = joint.shortest - span.norm();
  if (over <= 0 && under <= 0) return;
  const Vec3 push = (over > 0 ? -over : under) * span.normalized();
  const double share = parent.driven ? 1 : parent.mass / (parent.mass + child.mass);
  child.position += share * push;
  parent.position += (share - 1) * push;
}

}  // namespace tumble::ragdoll
