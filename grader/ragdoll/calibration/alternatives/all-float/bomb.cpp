// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void blast(Ball& ball, const Bomb& bomb) {
  roundOff(ball);
  const Vec3f offset = single(ball.position) - single(bomb.position);
  const float distance = offset.norm();
  const float fading = std::max(0.0F, 1 - distance / single(bomb.radius));
  const float impulse = single(bomb.strength) * single(ball.crossSection()) * fading;
  const Vec3f away = distance > 0 ? Vec3f(offset / distance) : Vec3f::UnitY();
  ball.velocity = wide(single(ball.velocity) + single(ball.inverseMass()) * impulse * away);
}

}  // namespace tumble::ragdoll
