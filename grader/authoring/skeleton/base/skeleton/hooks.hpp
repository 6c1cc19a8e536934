// Every function that a solution writes, by task. This is the one header that a solution needs.
#pragma once

#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"
#include "base/skeleton/ball.hpp"

namespace tumble::exercise {

// base.force
TUMBLE_HOOK Vec3 forceOn(const Ball& ball, const Vec3& gravity);
// base.step
TUMBLE_HOOK void moveOn(Ball& ball, const Vec3& force, double dt);

}  // namespace tumble::exercise
