// Figures of balls over a floor, and the step that calls a solution's hooks.
#pragma once

#include <algorithm>
#include <numeric>

#include "base/physics/stub_log.hpp"
#include "base/ragdoll/hooks.hpp"
#include "base/ragdoll/mean_frame.hpp"
#include "base/ragdoll/scene/scene.hpp"

namespace tumble::ragdoll {
inline namespace framework {

class World {
 public:
  explicit World(const Scene& scene)
      : balls(scene.balls),
        settings_(scene.settings),
        joints_(scene.joints),
        parents_(balls.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (const Joint& joint : joints_) parents_[joint.child] = joint.parent;
    for (std::size_t i = 0; i < balls.size(); ++i) {
      if (parents_[i] == i) families_.push_back({i, 0, i - families_.size()});
      ++families_.back().size;
    }
  }

  /// Verlet's method, with the velocity written out so that impulses can act on it: move freely,
  /// put right what that has broken, and take the whole move as the new velocity. A hook that is
  /// not written yet is skipped.
  void step(double dt) {
    touches.assign(balls.size(), 0);
    for (Ball& ball : balls) {
      if (!ball.driven) ball.velocity += dt * settings_.gravity;
    }
    findPairs(dt);
    bounceAll(dt);

    turnedAt_.clear();
    for (Ball& ball : balls) {
      turnedAt_.push_back(ball.position);
      ball.position += dt * ball.velocity;
    }
    const std::vector<Vec3> start = turnedAt_;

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

  std::vector<Ball> balls;
  std::vector<int> touches;  ///< of each ball in the last step: a sum of `Touch` values
  StubLog stubs;

 private:
  /// A root and its descendants. They follow each other in `balls`, as do their joints in
  /// `joints_`.
  struct Family {
    std::size_t root = 0;
    std::size_t size = 1;
    std::size_t firstJoint = 0;
  };

  /// Finds the few pairs that could meet within `dt`, with some room for what their joints may do.
  /// Sort and sweep: in the order of their least x, a ball can meet only those that start before it
  /// ends. A parent and its own child do not collide, and nor do two driven balls.
  void findPairs(double dt) {
    if (!settings_.collisions) return;
    struct Extent {
      double start;
      double reach;
      Vec3 centre;
      std::size_t ball;
    };
    std::vector<Extent> extents;
    extents.reserve(balls.size());
    for (std::size_t i = 0; i < balls.size(); ++i) {
      const double reach = 1.25 * balls[i].radius + dt * balls[i].velocity.norm();
      const double start = balls[i].position.x() - reach;
      if (std::isfinite(start)) extents.push_back({start, reach, balls[i].position, i});
    }
    std::ranges::stable_sort(extents, {}, &Extent::start);

    pairs_.clear();
    for (auto a = extents.begin(); a != extents.end(); ++a) {
      for (auto b = a + 1; b != extents.end() && b->start <= a->start + 2 * a->reach; ++b) {
        const double reach = a->reach + b->reach;
        if ((a->centre - b->centre).squaredNorm() > reach * reach) continue;
        const auto [low, high] = std::minmax(a->ball, b->ball);
        if (parents_[high] == low || (balls[low].driven && balls[high].driven)) continue;
        pairs_.emplace_back(low, high);
      }
    }
  }

  /// `respond` takes two balls and their gap, and says whether they touch.
  template <class Respond>
  void forEachGap(const Respond& respond) {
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
  void bounceAll(double dt) {
    forEachGap([dt](Ball& a, Ball& b, const Gap& gap) {
      const bool meet = gap.width + dt * (a.velocity - b.velocity).dot(gap.normal) < 0;
      if (meet) bounce(a, b, gap.normal);
      return meet;
    });
  }

  void separateAll() {
    forEachGap([](Ball& a, Ball& b, const Gap& gap) {
      const bool touch = gap.width < 0.01 * a.radius;
      if (touch) separate(a, b, gap);
      return touch;
    });
  }

  void keepDistances() {
    stubs.attempt([&] {
      for (const Joint& joint : joints_)
        keepDistance(balls[joint.parent], balls[joint.child], joint);
    });
  }

  void orient(const Family& family) {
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

  // A limit pushes a child sideways and its parent the other way, which is a torque. A figure
  // cannot turn itself by its own joints, so the whole of it recoils by as much as the limits have
  // turned it.
  void limitAngles(const Family& family) {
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

  Settings settings_;
  std::vector<Joint> joints_;
  std::vector<Family> families_;
  std::vector<std::size_t> parents_;                        ///< of each ball; a root is its own
  std::vector<std::pair<std::size_t, std::size_t>> pairs_;  ///< each has the lower place first
  std::vector<Vec3> turnedAt_;  ///< where each ball was when its root was last turned
};

}  // namespace framework
}  // namespace tumble::ragdoll
