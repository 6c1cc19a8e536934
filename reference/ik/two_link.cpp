// analytic.solve (handout section 2.1): two bones, in closed form.
#include <algorithm>
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

// The target's distance d fixes the elbow, by the law of cosines:
//
//   cos θ₁ = (d² − l₀² − l₁²) / (2 l₀ l₁)
//
// A target that is too far makes this more than 1, and one too near less than −1. Clamping gives
// the straight or the folded arm, which is the nearest pose. The bent arm is then one rigid piece,
// and the shoulder turns its tip towards the target.
void solveTwoLink(Chain& chain, const Vec2& target) {
  const double upper = chain.bones[0].length;
  const double lower = chain.bones[1].length;
  const Vec2 offset = target - chain.root;

  const double cosine =
      (offset.squaredNorm() - upper * upper - lower * lower) / (2 * upper * lower);
  const double elbow = signOf(chain.bend) * std::acos(std::clamp(cosine, -1.0, 1.0));
  const Vec2 tip = Vec2(upper, 0) + lower * unitAt(elbow);

  chain.bones[0].angle = wrapAngle(angleOf(offset) - angleOf(tip) - chain.heading);
  chain.bones[1].angle = elbow;
}

}  // namespace tumble::ik
