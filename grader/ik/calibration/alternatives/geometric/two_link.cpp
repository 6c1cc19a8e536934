// Solves the triangle with two arc cosines, keeping just short of straight and of folded.
#include <algorithm>
#include <cmath>

#include "base/ik/hooks.hpp"

namespace tumble::ik {

void solveTwoLink(Chain& chain, const Vec2& target) {
  const double a = chain.bones[0].length, b = chain.bones[1].length;
  const double c = std::clamp((target - chain.root).norm(), std::abs(a - b) + 1e-6, a + b - 1e-6);
  const auto corner = [](double x, double y, double facing) {
    return std::acos((x * x + y * y - facing * facing) / (2 * x * y));
  };
  const double side = signOf(chain.bend);
  chain.bones[0].angle =
      wrapAngle(angleOf(target - chain.root) - chain.heading - side * corner(a, c, b));
  chain.bones[1].angle = side * (pi - corner(a, b, c));
}

}  // namespace tumble::ik
