// What the checks share. They run in the grader's process, and only numbers reach them.
#pragma once

#include "generated/skeleton/hook_calls.hpp"
#include "grader/engine/checks/scene_check.hpp"
#include "grader/skeleton/playback.hpp"

namespace tumble::exercise {

class BallCheck : public SceneCheckOf<Hooks> {
 protected:
  /// No number is 0 or 1, since those hide a factor that is missing.
  Ball drawBall() {
    return {random.vector(1, 3), random.vector(2, 5), random.between(2, 4),
            random.between(0.2, 0.6)};
  }

  static std::string describe(const Ball& ball) {
    return fmt::format("a ball with m = {}, c = {} and v = {}", show(ball.mass), show(ball.drag),
                       show(ball.velocity));
  }
};

}  // namespace tumble::exercise

#define CHECK(id) TUMBLE_CHECK(BallCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(BallCheck, id, true)
