// From the tip inwards: each bone carries all that is beyond it.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

std::vector<Vec2> jointPositions(const Chain& chain) {
  std::vector<Vec2> points{Vec2::Zero()};
  for (std::size_t i = chain.bones.size(); i-- > 0;) {
    auto& bone = chain.bones[i];
    for (Vec2& p : points) p = Eigen::Rotation2Dd(bone.angle) * (p + Vec2(bone.length, 0));
    points.insert(points.begin(), Vec2::Zero());
  }
  for (Vec2& p : points) p = chain.root + Eigen::Rotation2Dd(chain.heading) * p;
  return points;
}

}  // namespace tumble::ik
