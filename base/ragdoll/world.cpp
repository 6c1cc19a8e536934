#include "base/ragdoll/world.hpp"

#include <numeric>

#include "base/ragdoll/hooks.hpp"
#include "base/ragdoll/mean_frame.hpp"

namespace tumble::ragdoll {

World::World(const Scene& scene)
    : balls(scene.balls), settings_(scene.settings), joints_(scene.joints), parents_(balls.size()) {
  std::iota(parents_.begin(), parents_.end(), 0);
  for (const Joint& joint : joints_) parents_[joint.child] = joint.parent;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    if (parents_[i] == i) families_.push_back({i, 0, i - families_.size()});
    ++families_.back().size;
  }
}

// Verlet's method, with the velocity written out so that impulses can act on it: move freely, put
// right what that has broken, and take the whole move as the new velocity.
void World::step(double dt) {
  touches.assign(balls.size(), 0);
  for (Ball& ball : balls) {
    if (!ball.driven) ball.velocity += dt * settings_.gravity;
  }
  findPairs(dt);
  bounceAll(dt);

  std::vector<Vec3> start;
  start.reserve(balls.size());
  for (Ball& ball : balls) {
    start.push_back(ball.position);
    ball.position += dt * ball.velocity;
  }
  turnedAt_ = start;

  for (std::size_t sweep = 0; sweep < settings_.sweeps; ++sweep) {
    keepDistances();
    for (const Family& family : families_) limitAngles(family);
    separateAll();
  }
  for (const Family& family : families_) orient(family);

  for (std::size_t i = 0; i < balls.size(); ++i) {
    if (!balls[i].driven) balls[i].velocity = (balls[i].position - start[i]) / dt;
  }
}

/// A parent and its own child do not collide, and nor do two driven balls.
void World::findPairs(double dt) {
  if (!settings_.collisions) return;
  pairs_ = nearPairs(balls, dt);
  std::erase_if(pairs_, [&](const BallPair& pair) {
    const auto [a, b] = pair;
    return parents_[b] == a || (balls[a].driven && balls[b].driven);
  });
}

/// `respond` takes two balls and their gap, and says whether they touch.
template <class Respond>
void World::forEachGap(const Respond& respond) {
  stubs.attempt([&] {
    for (const auto& [a, b] : pairs_) {
      if (!respond(balls[a], balls[b], gapBetween(balls[a], balls[b]))) continue;
      touches[a] |= TouchesBall;
      touches[b] |= TouchesBall;
    }
    for (std::size_t i = 0; i < balls.size() && settings_.hasFloor; ++i) {
      if (balls[i].driven) continue;
      // The floor is made of the same stuff as the ball, so that the ball's own values decide.
      Ball floor{
          .restitution = balls[i].restitution, .friction = balls[i].friction, .driven = true};
      if (respond(balls[i], floor, gapToFloor(balls[i], settings_.floorHeight))) {
        touches[i] |= TouchesFloor;
      }
    }
  });
}

/// Balls bounce just before they would overlap. Pushing them apart afterwards would add speed.
void World::bounceAll(double dt) {
  forEachGap([dt](Ball& a, Ball& b, const Gap& gap) {
    const bool meet = gap.width + dt * (a.velocity - b.velocity).dot(gap.normal) < 0;
    if (meet) bounce(a, b, gap.normal);
    return meet;
  });
}

void World::separateAll() {
  forEachGap([](Ball& a, Ball& b, const Gap& gap) {
    const bool touch = gap.width < 0.01 * a.radius;
    if (touch) separate(a, b, gap);
    return touch;
  });
}

void World::keepDistances() {
  stubs.attempt([&] {
    for (const Joint& joint : joints_) keepDistance(balls[joint.parent], balls[joint.child], joint);
  });
}

void World::orient(const Family& family) {
  if (!settings_.joints || family.size == 1) return;
  const std::span figure(&balls[family.root], family.size);
  const std::span before(&turnedAt_[family.root], family.size);
  if (!figure[0].driven) {
    figure[0].rotation = (meanTurn(figure, before) * figure[0].rotation).normalized();
  }
  for (std::size_t i = 0; i < family.size; ++i) before[i] = figure[i].position;
  stubs.attempt([&] {
    for (const Joint& joint : std::span(&joints_[family.firstJoint], family.size - 1)) {
      balls[joint.child].rotation = childRotation(balls[joint.parent], balls[joint.child], joint);
    }
  });
}

// A limit pushes a child sideways and its parent the other way, which is a torque. A figure cannot
// turn itself by its own joints, so the whole of it recoils by as much as the limits have turned
// it.
void World::limitAngles(const Family& family) {
  if (!settings_.joints || family.size == 1) return;
  orient(family);
  const std::span figure(&balls[family.root], family.size);
  const std::span before(&turnedAt_[family.root], family.size);
  bool moved = false;
  stubs.attempt([&] {
    for (const Joint& joint : std::span(&joints_[family.firstJoint], family.size - 1)) {
      if (joint.limit < std::numbers::pi)
        limitAngle(balls[joint.parent], balls[joint.child], joint);
      moved |= balls[joint.child].position != turnedAt_[joint.child];
    }
  });
  if (!moved || figure[0].driven) return;
  turnFigure(figure, meanTurn(figure, before).conjugate());
  for (std::size_t i = 0; i < family.size; ++i) before[i] = figure[i].position;
}

}  // namespace tumble::ragdoll
