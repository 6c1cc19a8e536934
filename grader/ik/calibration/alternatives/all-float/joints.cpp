// In single precision.
#include "single.hpp"

namespace tumble::ik {

std::vector<Vec2> jointPositions(const Chain& chain) {
  Vec2f point = chain.root.cast<float>();
  float heading = float(chain.heading);
  std::vector<Vec2> joints{point.cast<double>()};
  for (const Bone& bone : chain.bones) {
    heading = float(wrapAngle(heading + float(bone.angle)));
    point += float(bone.length) * Vec2f(std::cos(heading), std::sin(heading));
    joints.emplace_back(point.cast<double>());
  }
  return joints;
}

}  // namespace tumble::ik
