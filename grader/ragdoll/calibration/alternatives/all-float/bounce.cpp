// In single precision.
#include "single.hpp"

namespace tumble::ragdoll {

void bounce(Ball& a, Ball& b, const Vec3& normal) {
  const Vec3f n = normal.cast<float>();
  const Vec3f relative = a.velocity.cast<float>() - b.velocity.cast<float>();
  const float closing = -relative.dot(n);
  const float rebound =
      (1 + float(std::min(a.restitution, b.restitution))) * std::max(closing, 0.0F);
  const Vec3f slip = relative + closing * n;
  const float grip = std::min(float(std::max(a.friction, b.friction)) * rebound, slip.norm());
  share(a, b, &Ball::velocity, rebound * n - grip * slip.normalized());
}

}  // namespace tumble::ragdoll
