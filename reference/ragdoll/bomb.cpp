// effects.bomb (handout section 4.1): a blast throws a ball.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The impulse is the blast's strength times the area that the ball shows to it, and fades linearly
// to nothing at the blast's radius:
//
//   j = S π r² (1 − d / R)
void blast(Ball& ball, const Bomb& bomb) {
  const Vec3 offset = ball.position - bomb.position;
  const double distance = offset.norm();
  if (distance >= bomb.radius) return;

  const Vec3 away = distance > 0 ? Vec3(offset / distance) : Vec3::UnitY();
  const double impulse = bomb.strength * ball.crossSection() * (1 - distance / bomb.radius);
  ball.velocity += ball.inverseMass() * impulse * away;
}

}  // namespace tumble::ragdoll
