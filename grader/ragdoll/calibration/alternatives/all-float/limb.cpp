// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb) {
  const Vec3f socket =
      parent.position.cast<float>() + parent.rotation.cast<float>() * limb.socket.cast<float>();
  const Vec3f pole = parent.rotation.cast<float>() * limb.pole.cast<float>();
  const Vec3f span = child.position.cast<float>() - socket;
  const float d = span.norm(), upper = float(limb.upper), lower = float(limb.lower);
  if (d == 0) return (socket + upper * pole).cast<double>();
  const float cosine = (d * d + upper * upper - lower * lower) / (2 * d * upper);
  const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F));
  const Vec3f axis = span / d;
  return (socket + upper * (std::cos(angle) * axis + std::sin(angle) * sideOf(pole, axis)))
      .cast<double>();
}

}  // namespace tumble::ragdoll
