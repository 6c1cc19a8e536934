// Searches the elbow's range on ever finer grids, with the best shoulder for each angle.
#include <algorithm>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

void solveLimited(Chain& chain, const Vec2& target) {
  Bone& shoulder = chain.bones[0];
  Bone& elbow = chain.bones[1];
  const Vec2 goal = target - chain.root;
  const auto missAt = [&](double bent) {
    const Vec2 arm = Vec2(shoulder.length, 0) + elbow.length * unitAt(bent);
    shoulder.angle = nearestAllowed(shoulder, angleOf(goal) - chain.heading - angleOf(arm));
    elbow.angle = bent;
    return (arm.norm() * unitAt(chain.heading + shoulder.angle + angleOf(arm)) - goal).norm();
  };
  const double end = chain.bend == Bend::Clockwise ? elbow.lower : elbow.upper;
  double best = 0.5;
  for (const double width : {0.5, 0.5e-2, 0.5e-4}) {
    const double centre = best;
    double least = missAt(best * end);
    for (int k = -150; k <= 150; ++k) {
      const double share = std::clamp(centre + width * k / 150, 0.0, 1.0);
      const double miss = missAt(share * end);
      if (miss < least) std::tie(least, best) = std::pair(miss, share);
    }
  }
  missAt(best * end);
}

}  // namespace tumble::ik
