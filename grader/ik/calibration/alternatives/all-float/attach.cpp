// In single precision.
#include "single.hpp"

namespace tumble::ik {

void attach(const Chain& arm, Chain& hand) {
  float heading = single(arm.heading);
  for (const Bone& bone : arm.bones) heading += single(bone.angle);
  hand.root = jointPositions(arm).back();
  hand.heading = wrapAngle(heading);
  roundOff(hand);
}

}  // namespace tumble::ik
