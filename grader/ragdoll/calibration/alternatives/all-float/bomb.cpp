// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void blast(Ball& ball, const Bomb& bomb) {
  roundOff(ball);
  const Vec3f offset = ball.position.cast<float>() - bomb.position.cast<float>();
  const float distance = offset.norm();
  const float fading = std::max(0.0F, 1 - distance / float(bomb.radius));
  const float impulse = float(bomb.strength) * float(ball.crossSection()) * fading;
  const Vec3f away = distance > 0 ? Vec3f(offset / distance) : Vec3f::UnitY();
  ball.velocity =
      (ball.velocity.cast<float>() + float(ball.inverseMass()) * impulse * away).cast<double>();
}

}  // namespace tumble::ragdoll
