// In single precision.
#include "single.hpp"

namespace tumble::ik {

void attach(const Chain& arm, Chain& hand) {
  float heading = float(arm.heading);
  for (const Bone& bone : arm.bones) heading += float(bone.angle);
  hand.root = jointPositions(arm).back();
  hand.heading = wrapAngle(heading);
  roundOff(hand);
}

}  // namespace tumble::ik
