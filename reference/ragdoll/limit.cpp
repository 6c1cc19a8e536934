// joints.limit (handout section 3.2): a child stays inside a cone.
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The cone's axis is the rest direction, turned with the parent. The nearest allowed direction lies
// in the plane of that axis and the child, at the limit's angle from the axis.
void limitAngle(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3 axis = parent.rotation * joint.rest;
  const Vec3 offset = child.position - parent.position;
  const double distance = offset.norm();
  const double cosine = std::cos(joint.limit);
  if (offset.dot(axis) >= distance * cosine) return;

  // A child straight behind its parent may come back by any side.
  const Vec3 across = offset - offset.dot(axis) * axis;
  const Vec3 side = across.norm() > 1e-9 * distance ? across.normalized() : axis.unitOrthogonal();
  const Vec3 allowed = distance * (cosine * axis + std::sin(joint.limit) * side);

  const Vec3 correction = (allowed - offset) / (parent.inverseMass() + child.inverseMass());
  child.position += child.inverseMass() * correction;
  parent.position -= parent.inverseMass() * correction;
}

}  // namespace tumble::ragdoll
