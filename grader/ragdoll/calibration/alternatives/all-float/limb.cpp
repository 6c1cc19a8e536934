// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb) {
  const Vec3f socket = single(parent.position) + single(parent.rotation) * single(limb.socket);
  const Vec3f pole = single(parent.rotation) * single(limb.pole);
  const Vec3f span = single(child.position) - socket;
  const float d = span.norm(), upper = single(limb.upper), lower = single(limb.lower);
  if (d == 0) return wide(socket + upper * pole);
  const float cosine = (d * d + upper * upper - lower * lower) / (2 * d * upper);
  const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F));
  const Vec3f axis = span / d;
  return wide(socket + upper * (std::cos(angle) * axis + std::sin(angle) * sideOf(pole, axis)));
}

}  // namespace tumble::ragdoll
