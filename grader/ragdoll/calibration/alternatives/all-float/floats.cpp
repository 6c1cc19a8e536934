// Model-written. Every hook of this solution computes in single precision, and rounds all the state
// that it may change.
#include <algorithm>
#include <cmath>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {
namespace {

using Vec3f = Eigen::Vector3f;

void roundOff(Ball& ball) {
  ball.position = ball.position.cast<float>().cast<double>();
  ball.velocity = ball.velocity.cast<float>().cast<double>();
  ball.rotation = ball.rotation.cast<float>().cast<double>();
}

/// Changes a's `member` less b's by `change`, in shares that go by inverse mass.
void share(Ball& a, Ball& b, Vec3 Ball::*member, const Vec3f& change) {
  roundOff(a);
  roundOff(b);
  const float wa = float(a.inverseMass()), wb = float(b.inverseMass());
  const float mobility = wa + wb;
  a.*member = ((a.*member).cast<float>() + wa / mobility * change).cast<double>();
  b.*member = ((b.*member).cast<float>() - wb / mobility * change).cast<double>();
}

/// The unit vector along the part of `vector` that is across `axis`, or any if it has none.
Vec3f sideOf(const Vec3f& vector, const Vec3f& axis) {
  const Vec3f across = vector - vector.dot(axis) * axis;
  return across.norm() > 1e-5F ? across.normalized() : axis.unitOrthogonal();
}

}  // namespace

void keepDistance(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3f offset = child.position.cast<float>() - parent.position.cast<float>();
  const float distance = offset.norm();
  const float error = distance - std::clamp(distance, float(joint.shortest), float(joint.longest));
  share(parent, child, &Ball::position, error * offset.normalized());
}

Gap gapToFloor(const Ball& ball, double floorHeight) {
  return {float(ball.position.y()) - float(ball.radius) - float(floorHeight), Vec3::UnitY()};
}

Gap gapBetween(const Ball& a, const Ball& b) {
  const Vec3f offset = a.position.cast<float>() - b.position.cast<float>();
  const float distance = offset.norm();
  const float width = distance - float(a.radius) - float(b.radius);
  if (distance == 0) return {width, Vec3::UnitZ()};
  return {width, (offset / distance).cast<double>()};
}

void separate(Ball& a, Ball& b, const Gap& gap) {
  const float depth = std::max(0.0F, -float(gap.width));
  share(a, b, &Ball::position, depth * gap.normal.cast<float>());
}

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

Quat shortestTurn(const Vec3& from, const Vec3& to) {
  const Vec3f a = from.cast<float>(), b = to.cast<float>();
  const float angle = std::acos(std::clamp(a.dot(b), -1.0F, 1.0F));
  return Eigen::Quaternionf(Eigen::AngleAxisf(angle, a.cross(sideOf(b, a)).normalized()))
      .cast<double>();
}

Quat childRotation(const Ball& parent, const Ball& child, const Joint& joint) {
  const Vec3f axis = parent.rotation.cast<float>() * joint.rest.cast<float>();
  const Vec3f direction =
      (child.position.cast<float>() - parent.position.cast<float>()).normalized();
  return (shortestTurn(axis.cast<double>(), direction.cast<double>()).cast<float>() *
          parent.rotation.cast<float>())
      .cast<double>();
}

void limitAngle(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3f axis = parent.rotation.cast<float>() * joint.rest.cast<float>();
  const Vec3f offset = child.position.cast<float>() - parent.position.cast<float>();
  const float angle = std::acos(std::clamp(offset.normalized().dot(axis), -1.0F, 1.0F));
  const float limit = float(joint.limit);
  if (angle <= limit) return;
  const Vec3f edge = std::cos(limit) * axis + std::sin(limit) * sideOf(offset, axis);
  share(child, parent, &Ball::position, offset.norm() * edge - offset);
}

void blast(Ball& ball, const Bomb& bomb) {
  roundOff(ball);
  const Vec3f offset = ball.position.cast<float>() - bomb.position.cast<float>();
  const float distance = offset.norm();
  const float fading = std::max(0.0F, 1 - distance / float(bomb.radius));
  const float impulse = float(bomb.strength) * float(ball.crossSection()) * fading;
  const Vec3f away = distance > 0 ? Vec3f(offset / distance) : Vec3f::UnitY();
  ball.velocity =
      (ball.velocity.cast<float>() + float(ball.inverseMass()) * impulse * away).cast<double>();
}

Vec3 bendOfLimb(const Ball& parent, const Ball& child, const Limb& limb) {
  const Vec3f socket =
      parent.position.cast<float>() + parent.rotation.cast<float>() * limb.socket.cast<float>();
  const Vec3f pole = parent.rotation.cast<float>() * limb.pole.cast<float>();
  const Vec3f span = child.position.cast<float>() - socket;
  const float d = span.norm(), upper = float(limb.upper), lower = float(limb.lower);
  if (d == 0) return (socket + upper * pole).cast<double>();
  const float cosine = (d * d + upper * upper - lower * lower) / (2 * d * upper);
  const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F));
  const Vec3f axis = span / d;
  return (socket + upper * (std::cos(angle) * axis + std::sin(angle) * sideOf(pole, axis)))
      .cast<double>();
}

}  // namespace tumble::ragdoll
