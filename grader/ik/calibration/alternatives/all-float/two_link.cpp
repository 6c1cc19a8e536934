// In single precision.
#include "single.hpp"

namespace tumble::ik {

void solveTwoLink(Chain& chain, const Vec2& target) {
  roundOff(chain);
  const float a = float(chain.bones[0].length), b = float(chain.bones[1].length);
  const Vec2f offset = target.cast<float>() - chain.root.cast<float>();
  const float cosine = (a * a + b * b - offset.squaredNorm()) / (2 * a * b);
  const float elbow =
      float(signOf(chain.bend)) * (float(pi) - std::acos(std::clamp(cosine, -1.0F, 1.0F)));
  const float lead = std::atan2(b * std::sin(elbow), a + b * std::cos(elbow));
  chain.bones[0].angle =
      wrapAngle(std::atan2(offset.y(), offset.x()) - lead - float(chain.heading));
  chain.bones[1].angle = elbow;
}

}  // namespace tumble::ik
