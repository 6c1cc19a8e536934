// The law of cosines, in the parent's space.
#include <algorithm>
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb) {
  Vec3 to = parent.rotation.inverse() * (child.position - parent.position) - limb.socket;
  if (to.norm() < 1e-9) to = Vec3(1e-9, 0, 0);
  const double cosine = (to.squaredNorm() + std::pow(limb.upper, 2) - std::pow(limb.lower, 2)) /
                        (2 * limb.upper * to.norm());
  Vec3 hinge = to.normalized().cross(limb.pole);
  if (hinge.norm() < 1e-8) hinge = to.normalized().unitOrthogonal();
  const Eigen::AngleAxisd lift(std::acos(std::clamp(cosine, -1.0, 1.0)), hinge.normalized());
  return parent.position + parent.rotation * (limb.socket + limb.upper * (lift * to.normalized()));
}

}  // namespace tumble::ragdoll
