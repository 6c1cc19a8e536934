#include "grader/rigid-bodies/tests/cases.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/tests/measures.hpp"

namespace tumble::rigid {
namespace {

constexpr double millimetres = 1000;
constexpr double percent = 100;

double percentOff(double value, double right) {
  return percent * std::abs(value / right - 1);
}

/// The largest value over the run. A run that is hopelessly out is not taken further.
template <class Measure>
double worstOf(EngineRun& trial, const Measure& measure, double hopeless = INFINITY) {
  double worst = 0;
  while (worst <= hopeless && trial.next()) {
    const double value = measure();
    worst = std::isnan(value) ? INFINITY : std::max(worst, value);
  }
  return worst;
}

double spinDrift(EngineRun& trial) {
  const auto momentum = [](const RigidBody& body) {
    return angularMomentumAbout(body, body.position);
  };
  const RigidBody& first = trial.start[0];
  return worstOf(trial, [&] {
    return std::max(
        percentOff(energyOf(trial.now[0], Vec3::Zero()), energyOf(first, Vec3::Zero())),
        percent * (momentum(trial.now[0]) - momentum(first)).norm() / momentum(first).norm());
  });
}

// With moments I₁ < I₂ < I₃, Euler's equations give ω₂ = A sn(rate · t + u₀, k), which changes sign
// once in every 2K(k). The formulas are for L² > 2EI₂; otherwise axes 1 and 3 change places.
double missedFlips(EngineRun& trial) {
  const RigidBody& first = trial.start[0];
  const auto spinOf = [](const RigidBody& body) -> Vec3 {
    return body.rotation.conjugate() * body.angularVelocity;
  };
  const Vec3 moments = first.inertia.diagonal();
  const Vec3 w = spinOf(first);
  const double twiceE = moments.dot(w.cwiseAbs2());
  const double squaredL = moments.cwiseProduct(w).squaredNorm();
  std::array<int, 3> axes{0, 1, 2};
  std::sort(axes.begin(), axes.end(), [&](int i, int j) { return moments[i] < moments[j]; });
  if (squaredL < twiceE * moments[axes[1]]) std::swap(axes[0], axes[2]);
  const double i1 = moments[axes[0]], i2 = moments[axes[1]], i3 = moments[axes[2]];
  const double above = squaredL - twiceE * i1, below = twiceE * i3 - squaredL;
  const double rate = std::sqrt((i3 - i2) * above / (i1 * i2 * i3));
  const double k = std::sqrt((i2 - i1) * below / ((i3 - i2) * above));
  const double sn = std::abs(w[axes[1]]) / std::sqrt(below / (i2 * (i3 - i2)));
  const double sinceFlip = std::ellint_1(k, std::asin(sn));
  const bool growing = w[axes[1]] * moments.cwiseProduct(w).cross(w)[axes[1]] > 0;
  const double period = 2 * std::comp_ellint_1(k);
  const double phase = growing ? sinceFlip : period - sinceFlip;

  // A mere wobble about another axis changes the sign too, so all but the last must be seen
  // through.
  double flips = 0;
  for (double before = w[axes[1]]; trial.next();) {
    const bool isLast = trial.steps == trial.scene.stepAt(trial.scene.staging.duration);
    if (spinOf(trial.now[0])[axes[1]] / before > (isLast ? 0 : -0.9)) continue;
    before = -before;
    ++flips;
  }
  return std::abs(flips - std::floor((phase + rate * trial.time()) / period));
}

double heightOver(const RigidBody& floor, const RigidBody& ball) {
  return distanceFrom(floor, ball.position) - ball.shape.radius();
}

// Each bounce keeps e² of the height. A step seldom ends at the apex, so the rest is added.
template <int Bounces>
double apexError(EngineRun& trial) {
  const Vec3 up = -trial.scene.gravity.normalized();
  const RigidBody& ball = trial.now[1];
  const double right =
      heightOver(trial.start[0], trial.start[1]) * std::pow(ball.restitution, 2 * Bounces);
  int apexes = 0;
  for (double rise = 0; trial.next();) {
    const double before = std::exchange(rise, ball.velocity.dot(up));
    if (before <= 0 || rise > 0 || ++apexes < Bounces) continue;
    const double rest = rise * rise / (2 * trial.scene.gravity.norm());
    return percentOff(heightOver(trial.now[0], ball) + rest, right);
  }
  return percent;
}

// In mm and mm/s, over the last fifth of the run.
double unrest(EngineRun& trial) {
  trial.next(trial.scene.stepAt(0.8 * trial.scene.staging.duration));
  return worstOf(trial, [&] {
    const double height = std::abs(heightOver(trial.now[0], trial.now[1]));
    return millimetres * std::max(height, largestSpeed(trial));
  });
}

// Angular momentum about the contact is kept, which leaves 5/7 of the speed.
double rollingError(EngineRun& trial) {
  trial.finish();
  const Vec3 right = trial.start[1].velocity * 5 / 7;
  return percent * (trial.now[1].velocity - right).norm() / right.norm();
}

// Friction takes v²/2μg to stop it.
double stoppingError(EngineRun& trial) {
  trial.finish();
  const RigidBody& cube = trial.start[1];
  return percentOff(largestMove(trial),
                    cube.velocity.squaredNorm() / (2 * cube.friction * trial.scene.gravity.norm()));
}

double swerve(EngineRun& trial) {
  const RigidBody& cube = trial.start[1];
  const Vec3 side = cube.velocity.cross(trial.scene.gravity).normalized();
  return worstOf(trial, [&] {
    return millimetres * std::abs(side.dot(trial.now[1].position - cube.position));
  });
}

double movement(EngineRun& trial) {
  return worstOf(
      trial, [&] { return millimetres * largestMove(trial); }, 500);
}

// One if no body has come down by the top block's thickness.
double failureToFall(EngineRun& trial) {
  const RigidBody& top = trial.start.back();
  const Vec3 down = trial.scene.gravity.normalized();
  const double drop =
      worstOf(trial, [&] { return down.dot(trial.now.back().position - top.position); });
  return drop > 2 * top.shape.halfSizes().minCoeff() ? 0 : 1;
}

double jointGap(EngineRun& trial) {
  return worstOf(trial, [&] { return millimetres * widestJoint(trial); });
}

// Of the energy that the chain would give up by coming to hang straight down.
double chainEnergyDrift(EngineRun& trial) {
  const Vec3& gravity = trial.scene.gravity;
  const Vec3 pivot = trial.scene.joints[0].anchorA;
  double drop = 0;
  for (const RigidBody& link : trial.start) {
    drop += link.mass * gravity.norm() * (link.position - pivot).norm();
  }
  const double energy = totalEnergy(trial.start, gravity);
  return worstOf(
      trial, [&] { return percent * std::abs(totalEnergy(trial.now, gravity) - energy) / drop; });
}

// A compound pendulum that swings out to θ has the period 4 √(I/mgd) K(sin θ/2).
double periodError(EngineRun& trial) {
  const RigidBody& door = trial.start[0];
  const Vec3& pivot = trial.scene.joints[0].anchorA;
  const Vec3 axis = (trial.scene.joints[1].anchorA - pivot).normalized();
  const Vec3 arm = acrossNormal(door.position - pivot, axis);
  const Vec3 side = axis.cross(trial.scene.gravity).normalized();
  const double inertia = axis.dot(tensorOf(door) * axis) + door.mass * arm.squaredNorm();
  const double angle = std::asin(arm.normalized().dot(side));
  const double right = 4 * std::comp_ellint_1(std::sin(std::abs(angle) / 2)) *
                       std::sqrt(inertia / (door.mass * trial.scene.gravity.norm() * arm.norm()));

  std::vector<double> crossings;
  for (double offset = arm.dot(side); trial.next();) {
    const double before = std::exchange(offset, side.dot(trial.now[0].position - pivot));
    if ((before > 0) == (offset > 0)) continue;
    crossings.push_back(trial.time() - trial.scene.staging.dt * offset / (offset - before));
  }
  if (crossings.size() < 2) return percent;
  const auto halves = static_cast<double>(crossings.size() - 1);
  return percentOff(2 * (crossings.back() - crossings.front()) / halves, right);
}

// The wall is the first body.
double ballsThrough(EngineRun& trial) {
  return worstOf(trial, [&] {
    double through = 0;
    for (std::size_t i = 1; i < trial.now.size(); ++i) {
      if ((trial.now[i].position - trial.now[0].position).dot(trial.start[i].velocity) > 0) {
        ++through;
      }
    }
    return through;
  });
}

double reboundError(EngineRun& trial) {
  trial.finish();
  const Vec3& approach = trial.start[1].velocity;
  const RigidBody& cube = trial.now[1];
  const double spin = cube.angularVelocity.norm() * cube.shape.halfSizes().norm();
  return percent * std::max((cube.velocity + approach).norm(), spin) / approach.norm();
}

double cradleError(EngineRun& trial) {
  trial.finish();
  const Vec3& blow = trial.start[0].velocity;
  double worst = 0;
  for (const RigidBody& ball : trial.now) {
    const double share = &ball == &trial.now.back() ? 1 : 0;
    worst = std::max(worst, (ball.velocity - share * blow).norm());
  }
  return percent * worst / blow.norm();
}

double topSpeed(EngineRun& trial) {
  return worstOf(trial, [&] { return largestSpeed(trial); });
}

}  // namespace

const std::vector<Case>& knownCases() {
  static const std::vector<Case> cases{
      {"racket", "racket", 0.1, "%", spinDrift},
      {"racket_flips", "racket", 0, "flips", missedFlips},
      {"thin_rod", "thin-rod", 1, "%", spinDrift},
      {"elastic_bounce", "elastic-bounce", 0.5, "%", apexError<10>},
      {"lossy_bounce", "lossy-bounce", 2, "%", apexError<1>},
      {"rest", "lossy-bounce", 1, "mm, mm/s", unrest},
      {"roll", "roll", 0.1, "%", rollingError},
      {"slide_length", "slide", 2, "%", stoppingError},
      {"slide_line", "slide", 1, "mm", swerve},
      {"slope", "slope", 0.1, "mm", movement},
      {"tower", "tower", 10, "mm", movement},
      {"uneven_tower", "uneven-tower", 10, "mm", movement},
      {"pyramid", "pyramid", 10, "mm", movement},
      {"heavy_top", "heavy-top", 1, "mm", movement},
      {"overhang", "overhang", 10, "mm", movement},
      {"overhang_falls", "overhang-falls", 0, "held", failureToFall},
      {"chain_joints", "chain", 1, "mm", jointGap},
      {"chain_energy", "chain", 10, "%", chainEnergyDrift},
      {"loaded_chain", "loaded-chain", 10, "mm", jointGap},
      {"hinge", "hinge", 0.5, "%", periodError},
      {"fast_balls", "fast-balls", 0, "through", ballsThrough},
      {"crossed_edges", "crossed-edges", 1, "%", reboundError},
      {"cradle", "cradle", 1, "%", cradleError},
      {"same_centre", "same-centre", 10, "m/s", topSpeed}};
  return cases;
}

}  // namespace tumble::rigid
