// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it is given.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

using Vec3f = Eigen::Vector3f;

inline float single(double number) {
  return static_cast<float>(number);
}
inline Vec3f single(const Vec3& vector) {
  return vector.cast<float>();
}
inline Vec3 wide(const Vec3f& vector) {
  return vector.cast<double>();
}

inline void roundOff(Particle& particle) {
  for (Vec3* vector : {&particle.position, &particle.previous, &particle.force})
    *vector = wide(single(*vector));
  particle.mass = single(particle.mass);
  particle.radius = single(particle.radius);
}

inline Vec3f velocityOf(const Particle& particle, double dt) {
  return (single(particle.position) - single(particle.previous)) / single(dt);
}

}  // namespace tumble::particles
