// Task base.step, handout section 1.2.
#include "base/skeleton/hooks.hpp"

namespace tumble::exercise {

// Symplectic Euler: the position moves with the new velocity.
void moveOn(Ball& ball, const Vec3& force, double dt) {
  ball.velocity += dt * force / ball.mass;
  ball.position += dt * ball.velocity;
}

}  // namespace tumble::exercise
