// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include "base/ik/chain.hpp"
#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"

namespace tumble::ik {

// forward.wrap
TUMBLE_HOOK double wrapAngle(double angle);
// forward.joints
TUMBLE_HOOK std::vector<Vec2> jointPositions(const Chain& chain);
// forward.attach
TUMBLE_HOOK void attach(const Chain& arm, Chain& hand);
// analytic.solve
TUMBLE_HOOK void solveTwoLink(Chain& chain, const Vec2& target);
// limits.bone
TUMBLE_HOOK double nearestAllowed(const Bone& bone, double angle);
TUMBLE_HOOK void turnBone(Bone& bone, double turn);
// limits.solve
TUMBLE_HOOK void solveLimited(Chain& chain, const Vec2& target);
// limits.track
TUMBLE_HOOK void track(Chain& chain, const Vec2& target, double maxTurn);
// ccd.joint
TUMBLE_HOOK void aimJoint(Chain& chain, std::size_t index, const Vec2& target, double damping);
// ccd.solve
TUMBLE_HOOK std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent);

}  // namespace tumble::ik
