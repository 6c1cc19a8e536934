// Carries the tip along, so that a sweep needs forward kinematics only once.
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent) {
  for (std::size_t done = 0;; ++done) {
    std::vector<Vec2> points = jointPositions(chain);
    Vec2 tip = points.back();
    if (done == descent.maxSweeps || (tip - target).norm() < descent.tolerance) return done;
    for (std::size_t i = chain.bones.size(); i-- > 0;) {
      auto& bone = chain.bones[i];
      points.pop_back();
      const Vec2 u = tip - points.back(), v = target - points.back();
      const double before = bone.angle;
      turnBone(bone, descent.damping * std::atan2(u.x() * v.y() - u.y() * v.x(), u.dot(v)));
      tip = points.back() + Eigen::Rotation2Dd(bone.angle - before) * u;
    }
  }
}

}  // namespace tumble::ik
