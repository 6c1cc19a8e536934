// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it is given.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

using Vec3f = Eigen::Vector3f;

inline void roundOff(Particle& particle) {
  for (Vec3* vector : {&particle.position, &particle.previous, &particle.force})
    *vector = vector->cast<float>().cast<double>();
  particle.mass = float(particle.mass);
  particle.radius = float(particle.radius);
}

inline Vec3f velocityOf(const Particle& particle, double dt) {
  return (particle.position.cast<float>() - particle.previous.cast<float>()) / float(dt);
}

}  // namespace tumble::particles
