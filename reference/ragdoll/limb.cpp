// effects.limb (handout section 4.2): where an elbow or a knee is.
#include <algorithm>
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The bend is l₁ from the socket and l₂ from the end, which are d apart. By Pythagoras, twice, it
// lies on a circle about the line between them:
//
//   along = (d² + l₁² − l₂²) / 2d        radius = √(l₁² − along²)
//
// The pole picks the point of that circle. It turns with the parent, so a figure that is upside
// down still bends its knees forwards. Clamping `along` straightens or folds a limb that cannot
// reach.
Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb) {
  const Vec3 socket = parent.position + parent.rotation * limb.socket;
  const Vec3 pole = parent.rotation * limb.pole;
  const Vec3 span = child.position - socket;
  const double distance = span.norm();
  if (distance == 0) return socket + limb.upper * pole;

  const Vec3 axis = span / distance;
  const Vec3 across = pole - pole.dot(axis) * axis;
  const Vec3 side = across.norm() > 1e-9 ? across.normalized() : axis.unitOrthogonal();

  const double excess = limb.upper * limb.upper - limb.lower * limb.lower;
  const double along = std::clamp((distance + excess / distance) / 2, -limb.upper, limb.upper);
  const double radius = std::sqrt(limb.upper * limb.upper - along * along);
  return socket + along * axis + radius * side;
}

}  // namespace tumble::ragdoll
