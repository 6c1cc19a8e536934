// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"
#include "base/ragdoll/ball.hpp"

namespace tumble::ragdoll {

// links.distance
TUMBLE_HOOK void keepDistance(Ball& parent, Ball& child, const Joint& joint);
// contacts.gap
TUMBLE_HOOK Gap gapToFloor(const Ball& ball, double floorHeight);
TUMBLE_HOOK Gap gapBetween(const Ball& a, const Ball& b);
// contacts.separate
TUMBLE_HOOK void separate(Ball& a, Ball& b, const Gap& gap);
// contacts.bounce
TUMBLE_HOOK void bounce(Ball& a, Ball& b, const Vec3& normal);
// joints.limit
TUMBLE_HOOK void limitAngle(Ball& parent, Ball& child, const Joint& joint);
// joints.orient
TUMBLE_HOOK Quat shortestTurn(const Vec3& from, const Vec3& to);
TUMBLE_HOOK Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint);
// effects.bomb
TUMBLE_HOOK void blast(Ball& ball, const Bomb& bomb);
// effects.limb
TUMBLE_HOOK Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb);

}  // namespace tumble::ragdoll
