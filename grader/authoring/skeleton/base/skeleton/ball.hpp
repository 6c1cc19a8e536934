// What the hooks work on. Units are SI, vectors are in world space, and y is up.
#pragma once

#include "base/physics/math.hpp"

namespace tumble::exercise {

struct Ball {
  Vec3 position = Vec3::Zero();
  Vec3 velocity = Vec3::Zero();
  double mass = 1;
  double drag = 0;  ///< c, in kg/m: the air resists with a force of c |v|²
};

}  // namespace tumble::exercise
