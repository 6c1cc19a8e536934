// Task base.force, handout section 1.1.
#include "base/skeleton/hooks.hpp"

namespace tumble::exercise {

// F = m g − c |v| v
Vec3 forceOn(const Ball& ball, const Vec3& gravity) {
  return ball.mass * gravity - ball.drag * ball.velocity.norm() * ball.velocity;
}

}  // namespace tumble::exercise
