// Projected Gauss-Seidel: each constraint in turn gets the impulse that it alone needs.
#pragma once

#include "constraint.hpp"

namespace tumble::rigid {

// A crowd's constraints do not fit in the cache, so each is asked for this many turns early.
constexpr std::size_t fetchAhead = 12;

inline void prefetch(const Constraint& c) {
  for (std::size_t offset = 0; offset < sizeof c; offset += cacheLine) {
    __builtin_prefetch(reinterpret_cast<const char*>(&c) + offset);
  }
}

// It is the total impulse that is cut back, so a later sweep can undo an earlier one's excess. And
// friction is cut back to a disc, not a square, so it has no preferred direction. Neither cut is a
// branch: in a large heap, the processor could not foresee which contacts part or slip.
[[gnu::always_inline]] inline Vec3 impulseAlone(const Movers& movers, const Constraint& c) {
  const Vec3 error = movers.velocityAt(c) - c.target;
  if (c.isJoint()) {
    const double mobility = 1 / c.normalMass + 1 / c.slipMass + c.softness;  // at most
    return c.impulse - (error + c.softness * c.impulse) / mobility;
  }
  const double extra = -c.normalMass * error.dot(c.normal);
  const double push = std::max(0.0, c.impulse.dot(c.normal) + extra);
  if (c.friction == 0) return push * c.normal;

  Vec3 drag = c.impulse - c.slipMass * (error + extra * c.response);
  drag -= drag.dot(c.normal) * c.normal;
  const double grip = c.friction * push;
  drag *= std::min(1.0, grip / std::sqrt(drag.squaredNorm() + 1e-300));
  return push * c.normal + drag;
}

/// Gives about the most by which a constraint was out, in m/s. Each body that can move, and that
/// one was out by more than `tolerance` on, is marked in `restless`.
inline double sweep(Movers& movers, const Constraints& constraints, double tolerance,
                    std::vector<char>& restless) {
  restless.assign(movers.all.size(), 0);
  double worst = 0;
  // Neighbours in the list share bodies, so each would wait for the last. Going through several
  // parts of the list in turn lets the processor work on as many constraints at once.
  const std::size_t part = (constraints.size() + 1) / 2;
  for (std::size_t first = 0; first < part; ++first) {
    for (std::size_t i = first; i < constraints.size(); i += part) {
      prefetch(*constraints[std::min(i + fetchAhead, constraints.size() - 1)]);
      Constraint& c = *constraints[i];
      const Vec3 impulse = impulseAlone(movers, c);
      const double error = (impulse - c.impulse).squaredNorm() / (c.normalMass * c.normalMass);
      worst = std::max(worst, error);
      for (const std::uint32_t id : {c.a, c.b}) {
        if (error > tolerance * tolerance && movers.all[id].inverseMass > 0) restless[id] = 1;
      }
      movers.setImpulse(c, impulse);
    }
  }
  return std::sqrt(worst);
}

/// The same measure, with nothing changed.
inline double worstError(const Movers& movers, const Constraints& constraints) {
  double worst = 0;
  for (const Constraint* c : constraints) {
    worst = std::max(worst, (impulseAlone(movers, *c) - c->impulse).norm() / c->normalMass);
  }
  return worst;
}

}  // namespace tumble::rigid
