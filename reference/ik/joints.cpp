// forward.joints (handout section 1.2): forward kinematics.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Each angle is measured from the bone before, so the headings add up along the chain:
//
//   φᵢ = φᵢ₋₁ + θᵢ        pᵢ₊₁ = pᵢ + lᵢ (cos φᵢ, sin φᵢ)
std::vector<Vec2> jointPositions(const Chain& chain) {
  std::vector<Vec2> joints{chain.root};
  double heading = chain.heading;
  for (const Bone& bone : chain.bones) {
    heading += bone.angle;
    joints.emplace_back(joints.back() + bone.length * unitAt(heading));
  }
  return joints;
}

}  // namespace tumble::ik
