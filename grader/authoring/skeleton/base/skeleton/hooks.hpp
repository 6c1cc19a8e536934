// Every function that a solution writes, by task. This is the one header that a solution needs.
#pragma once

#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"
#include "base/skeleton/ball.hpp"

namespace tumble::exercise {

TUMBLE_TASK("base.force")
Vec3 forceOn(const Ball& ball, const Vec3& gravity);
TUMBLE_TASK("base.step")
void moveOn(Ball& ball, const Vec3& force, double dt);

}  // namespace tumble::exercise
