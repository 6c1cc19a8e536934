#include "base/ragdoll/mean_frame.hpp"

namespace tumble::ragdoll {
inline namespace framework {
namespace {

Vec3 centreOfMass(std::span<const Ball> figure) {
  Vec3 moment = Vec3::Zero();
  double mass = 0;
  for (const Ball& ball : figure) {
    moment += ball.mass * ball.position;
    mass += ball.mass;
  }
  return moment / mass;
}

}  // namespace

// This is ω = I⁻¹ L, with moves δ for velocities: θ = I⁻¹ Σ m r × δ. With the arms r taken halfway
// through the move, a rigid turn by φ gives |θ| = 2 tan(φ/2), so (1, θ/2) is its quaternion.
Quat meanTurn(std::span<const Ball> figure, std::span<const Vec3> before) {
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

void turnFigure(std::span<Ball> figure, const Quat& turn) {
  const Vec3 centre = centreOfMass(figure);
  for (Ball& ball : figure) ball.position = centre + turn * (ball.position - centre);
  figure[0].rotation = (turn * figure[0].rotation).normalized();
}

}  // namespace framework
}  // namespace tumble::ragdoll
