// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void bounce(Ball& a, Ball& b, const Vec3& normal) {
  const Vec3f n = single(normal);
  const Vec3f relative = single(a.velocity) - single(b.velocity);
  const float closing = -relative.dot(n);
  const float rebound =
      (1 + single(std::min(a.restitution, b.restitution))) * std::max(closing, 0.0F);
  const Vec3f slip = relative + closing * n;
  const float grip = std::min(single(std::max(a.friction, b.friction)) * rebound, slip.norm());
  share(a, b, &Ball::velocity, rebound * n - grip * slip.normalized());
}

}  // namespace tumble::ragdoll
