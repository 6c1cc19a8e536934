// forward.attach (handout section 1.3): a hand follows its arm.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// The hand's own angles are relative, so they stay as they are.
void attach(const Chain& arm, Chain& hand) {
  hand.root = jointPositions(arm).back();
  hand.heading = arm.heading;
  for (const Bone& bone : arm.bones) hand.heading += bone.angle;
}

}  // namespace tumble::ik
