// A figure's root has no parent to take its rotation from. It turns as the figure does on average.
#pragma once

#include <span>

#include "base/ragdoll/ball.hpp"

namespace tumble::ragdoll {
inline namespace framework {

/// The rigid turn, about their centre of mass, that best explains the balls' moves since `before`.
/// This is ω = I⁻¹ L, with moves δ for velocities: θ = I⁻¹ Σ m r × δ. With the arms r taken halfway
/// through the move, a rigid turn by φ gives |θ| = 2 tan(φ/2), so (1, θ/2) is its quaternion.
inline Quat meanTurn(std::span<const Ball> figure, std::span<const Vec3> before) {
  Vec3 centre = Vec3::Zero();
  double mass = 0;
  for (std::size_t i = 0; i < figure.size(); ++i) {
    centre += figure[i].mass * (figure[i].position + before[i]) / 2;
    mass += figure[i].mass;
  }
  centre /= mass;

  Mat3 inertia = Mat3::Zero();
  Vec3 momentum = Vec3::Zero();
  for (std::size_t i = 0; i < figure.size(); ++i) {
    const Ball& ball = figure[i];
    const Vec3 arm = (ball.position + before[i]) / 2 - centre;
    // Balls in one line have no inertia about it. A trace of their own keeps I invertible.
    inertia.diagonal().array() +=
        ball.mass * (arm.squaredNorm() + 1e-3 * ball.radius * ball.radius);
    inertia -= ball.mass * arm * arm.transpose();
    momentum += ball.mass * arm.cross(ball.position - before[i]);
  }
  const Vec3 half = inertia.inverse() * momentum / 2;
  return Quat(1, half.x(), half.y(), half.z()).normalized();
}

/// Turns the balls' positions about their centre of mass, and the first one's rotation with them.
inline void turnFigure(std::span<Ball> figure, const Quat& turn) {
  Vec3 moment = Vec3::Zero();
  double mass = 0;
  for (const Ball& ball : figure) {
    moment += ball.mass * ball.position;
    mass += ball.mass;
  }
  const Vec3 centre = moment / mass;
  for (Ball& ball : figure) ball.position = centre + turn * (ball.position - centre);
  figure[0].rotation = (turn * figure[0].rotation).normalized();
}

}  // namespace framework
}  // namespace tumble::ragdoll
