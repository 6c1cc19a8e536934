// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include "base/ik/chain.hpp"
#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"

namespace tumble::ik {

TUMBLE_TASK("forward.wrap")
double wrapAngle(double angle);
TUMBLE_TASK("forward.joints")
std::vector<Vec2> jointPositions(const Chain& chain);
TUMBLE_TASK("forward.attach")
void attach(const Chain& arm, Chain& hand);
TUMBLE_TASK("analytic.solve")
void solveTwoLink(Chain& chain, const Vec2& target);
TUMBLE_TASK("limits.bone")
double nearestAllowed(const Bone& bone, double angle);
TUMBLE_TASK("limits.bone")
void turnBone(Bone& bone, double turn);
TUMBLE_TASK("limits.solve")
void solveLimited(Chain& chain, const Vec2& target);
TUMBLE_TASK("limits.track")
void track(Chain& chain, const Vec2& target, double maxTurn);
TUMBLE_TASK("ccd.joint")
void aimJoint(Chain& chain, std::size_t index, const Vec2& target, double damping);
TUMBLE_TASK("ccd.solve")
std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent);

}  // namespace tumble::ik
