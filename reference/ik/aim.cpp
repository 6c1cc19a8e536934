// ccd.joint (handout section 4.1): the best turn of one joint.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// Turning one joint carries the tip round a circle, whose nearest point to the target is on the ray
// from the joint to the target. The turn is wrapped before it is damped: half of 350° is not half
// of −10°.
void aimJoint(Chain& chain, std::size_t index, const Vec2& target, double damping) {
  const std::vector<Vec2> joints = jointPositions(chain);
  const Vec2 toTip = joints.back() - joints[index];
  const Vec2 toTarget = target - joints[index];
  const double turn = wrapAngle(angleOf(toTarget) - angleOf(toTip));
  turnBone(chain.bones[index], damping * turn);
}

}  // namespace tumble::ik
