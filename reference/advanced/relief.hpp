// Overlaps are undone by moving the bodies, not by giving them speed, which they would keep.
#pragma once

#include "contacts.hpp"
#include "solver.hpp"

namespace tumble::rigid {

// An overlap loses this share of its depth at a time, but in a step at most this share of the size.
constexpr double overlapRelief = 0.5;
constexpr double largestRelief = 0.25;
constexpr double reliefPace = 10;  // m: it makes the solver's tolerance about 0.1 mm

// Adds angular momentum to two bodies by spinning them up as one, which makes no slip between them.
inline void spinTogether(const RigidBody& a, const RigidBody& b, const Vec3& momentum,
                         Movers& changes) {
  const Vec3 offset = a.position - b.position;
  const double reducedMass = a.mass * b.mass / (a.mass + b.mass);
  const Mat3 inertia =
      worldInertia(a) + worldInertia(b) - reducedMass * crossMatrix(offset) * crossMatrix(offset);
  const Vec3 spin = inertia.inverse() * momentum;
  changes.all[a.id].velocity += reducedMass / a.mass * spin.cross(offset);
  changes.all[b.id].velocity -= reducedMass / b.mass * spin.cross(offset);
  changes.all[a.id].spin += spin;
  changes.all[b.id].spin += spin;
}

inline void standStill(Movers& movers) {
  for (Mover& mover : movers.all) mover.velocity = mover.spin = Vec3::Zero();
}

// Moving a by p/m and b by −p/m has added p × (v_a − v_b) to the angular momentum. It goes back.
inline void restoreAngularMomentum(World& world, Movers& movers, const Constraints& all) {
  standStill(movers);
  for (const Constraint* c : all) {
    const RigidBody& a = world.bodies[c->a];
    const RigidBody& b = world.bodies[c->b];
    if (a.fixed || b.fixed || c->impulse.isZero(0)) continue;
    spinTogether(a, b, (a.velocity - b.velocity).cross(c->impulse), movers);
  }
  for (RigidBody& body : world.bodies) {
    body.velocity += movers.all[body.id].velocity;
    body.angularVelocity += movers.all[body.id].spin;
  }
}

/// Call it after a drift of `h`, with the movers of that drift and `all` its constraints, contacts
/// first. It leaves neither fit for further use. `share` is the part of a step that the drift was.
/// The solver finds the moves as it would find velocities, with lengths in the place of speeds.
inline void relieveOverlaps(World& world, Movers& movers, ContactSet& contacts,
                            const Constraints& all, Solver& solver, double h, double share) {
  bool overlaps = false;
  bool isolated = true;
  for (std::size_t i = 0; i < contacts.points.size(); ++i) {
    const ContactPoint& point = contacts.points[i];
    Constraint& c = contacts.constraints[i];
    const double slop = slopFor(point.size);
    const double excess = h * movers.closingSpeed(c) - point.gap - slop / 2;
    const double relief = std::min(overlapRelief * excess, share * largestRelief * point.size);
    c.target = std::min(excess, relief) * c.normal;
    c.impulse.setZero();
    c.friction = 0;
    overlaps = overlaps || excess > slop / 2;
    isolated = isolated && !(point.pressed && (world.bodies[c.a].fixed || world.bodies[c.b].fixed));
  }
  if (!overlaps) return;
  for (std::size_t joint = contacts.points.size(); joint < all.size(); ++joint) {
    all[joint]->impulse = all[joint]->target = Vec3::Zero();
  }
  standStill(movers);
  movers.pace = reliefPace;
  solver.solve(movers, all);

  for (RigidBody& body : world.bodies) {
    const Mover& move = movers.all[body.id];
    body.position += move.velocity;
    if (!move.spin.isZero(0)) turnTo(body, exponential(move.spin) * body.rotation);
  }
  // A world that rests on something fixed has no angular momentum to keep.
  if (isolated) restoreAngularMomentum(world, movers, all);
}

}  // namespace tumble::rigid
