// In single precision.
#include "single.hpp"

namespace tumble::ik {

std::vector<Vec2> jointPositions(const Chain& chain) {
  Vec2f point = single(chain.root);
  float heading = single(chain.heading);
  std::vector<Vec2> joints{point.cast<double>()};
  for (const Bone& bone : chain.bones) {
    heading = single(wrapAngle(heading + single(bone.angle)));
    point += single(bone.length) * Vec2f(std::cos(heading), std::sin(heading));
    joints.emplace_back(point.cast<double>());
  }
  return joints;
}

}  // namespace tumble::ik
