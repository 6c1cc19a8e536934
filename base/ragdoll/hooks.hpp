// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"
#include "base/ragdoll/ball.hpp"

namespace tumble::ragdoll {

TUMBLE_TASK("links.distance")
void keepDistance(Ball& parent, Ball& child, const Joint& joint);
TUMBLE_TASK("contacts.gap")
Gap gapToFloor(const Ball& ball, double floorHeight);
TUMBLE_TASK("contacts.gap")
Gap gapBetween(const Ball& a, const Ball& b);
TUMBLE_TASK("contacts.separate")
void separate(Ball& a, Ball& b, const Gap& gap);
TUMBLE_TASK("contacts.bounce")
void bounce(Ball& a, Ball& b, const Vec3& normal);
TUMBLE_TASK("joints.limit")
void limitAngle(Ball& parent, Ball& child, const Joint& joint);
TUMBLE_TASK("joints.orient")
Quat shortestTurn(const Vec3& from, const Vec3& to);
TUMBLE_TASK("joints.orient")
Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint);
TUMBLE_TASK("effects.bomb")
void blast(Ball& ball, const Bomb& bomb);
TUMBLE_TASK("effects.limb")
Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb);

}  // namespace tumble::ragdoll
