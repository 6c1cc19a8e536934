// Solves all the constraints of an island together, so that neither its height nor its masses
// matter. No body is held fixed meanwhile: each feels all the weight on it, and tips if it should.
//
// Mehrotra's interior-point method. For each contact, along the normal and across it, let
//
//   x = (λₙ, λₜ/μ)        z = (eₙ + μ|eₜ|, μ eₜ)
//
// Coulomb's law then says that both lie in the cone, and x ∘ z = 0 (De Saxcé). That has corners, so
// we ask for x ∘ z = (κ, 0, 0), which is smooth, and shrink κ with each of Newton's steps. No step
// has to guess which contacts push or stick, and redundant ones come to share their load evenly.
//
//   M   the masses and inertias      V   the velocities v and ω      J   turns V into z
//   W   the scaling of x and z       ε   a little give, which keeps the matrix well conditioned
//
// To first order each constraint is a spring of stiffness D = (W⁻² + ε)⁻¹, which wants its z to
// change by some y. So a step is
//
//   (M + Jᵀ D J) ΔV = Jᵀ D y        Δx = D (y − J ΔV)
#pragma once

#include "cone.hpp"
#include "islands.hpp"
#include "skyline.hpp"
#include "sweep.hpp"

namespace tumble::rigid {

using Rows = Skyline::Rows;

constexpr double stiffest = 1e7;  // 1/ε, in units of the island's mass
// Of the least effective mass; more would drown in rounding.
constexpr double stiffnessRange = 1e12;
constexpr double shortOfSurface = 0.99;  // the share of its room that a step uses
constexpr int mostNewtonSteps = 40;

struct Spring {
  Constraint* constraint;
  int a, b;    // the bodies' places; −1 for a fixed one
  Mat3 frame;  // turns x into λ
  Rows ofA, ofB;
  Vec3 firstImpulse;
  Vec3 x, z, dx, dz;
  Vec3 trueZ;        // by the present velocities, which z reaches only in the end
  double slide = 0;  // μ|eₜ|, as last foreseen
  Vec3 wish;         // y
  cone::Scaling scaling;
  Mat3 stiffness;  // D

  Spring(Constraint& c, const std::vector<int>& places)
      : constraint(&c), a(places[c.a]), b(places[c.b]), firstImpulse(c.impulse) {
    const Vec3 across = (c.isJoint() ? 1 : c.friction) * c.normal.unitOrthogonal();
    frame << c.normal, across, c.normal.cross(across);
    ofA << frame.transpose(), -frame.transpose() * crossMatrix(c.armA);
    ofB << -frame.transpose(), frame.transpose() * crossMatrix(c.armB);
    x = frame.transpose() * c.impulse;
    if (!across.isZero(0)) x.tail<2>() /= across.squaredNorm();
    z = dx = dz = Vec3::Zero();
  }

  void measure(const Movers& movers) {
    trueZ = frame.transpose() * (movers.velocityAt(*constraint) - constraint->target);
    trueZ += constraint->softness * x;
    trueZ[0] += slide;
  }

  // The slide is taken as given in each step. That keeps the matrix symmetric.
  void foresee(const Vec3& comingZ) {
    const double before = std::exchange(slide, comingZ.tail<2>().norm());
    trueZ[0] += slide - before;
  }

  // Moves to the x and z with the product κ that leave x − mass · z as it is.
  void centre(double kappa, double mass) {
    const Vec3 lean = x - mass * trueZ;
    const Mat3 axes = cone::axesOf(lean);
    x = z = Vec3::Zero();
    for (const int side : {0, 1}) {
      const double along = axes.col(side).dot(lean);
      const double larger = (std::abs(along) + std::sqrt(along * along + 2 * mass * kappa)) / 2;
      const double push = along > 0 ? larger : mass * kappa / 2 / larger;
      x += push * axes.col(side);
      z += kappa / 2 / push * axes.col(side);
    }
  }
};

class InteriorPoint {
 public:
  InteriorPoint(Movers& movers, const Island& island, const std::vector<int>& places)
      : movers_(movers), island_(island), matrix_(island.firstNeighbour) {
    springs_.reserve(island.constraints.size());
    for (Constraint* c : island.constraints) {
      Spring& spring = springs_.emplace_back(*c, places);
      if (!c->isJoint()) contacts_.push_back(&spring);
      give_ = std::max(give_, 1 / (stiffnessRange * std::min(c->normalMass, c->slipMass)));
    }
  }

  /// Brings the island's error below `tolerance`, in m/s, or else makes it no worse. Gives the
  /// number of steps taken.
  int solve(double tolerance) {
    const double firstError = worstError(movers_, island_.constraints);
    start(firstError);
    double error = firstError;
    int steps = 0;
    while (++steps < mostNewtonSteps && takeStep()) {
      const double before = std::exchange(error, worstError(movers_, island_.constraints));
      // Going on while it is quick lets a resting island take many steps on sweeps alone.
      if (error < tolerance / (error < before / 5 ? 100 : 2)) break;
    }
    if (error >= firstError) {
      for (Spring& s : springs_) movers_.setImpulse(*s.constraint, s.firstImpulse);
    }
    // Inside the cone every contact pushes a little. A sweep lets go of those that are open.
    std::vector<char> restless;
    sweep(movers_, island_.constraints, tolerance, restless);
    return steps;
  }

 private:
  // The smaller the error, the nearer the start is to the impulses that there are.
  void start(double error) {
    double load = 0;
    for (const Spring* s : contacts_) load += s->x[0] / static_cast<double>(contacts_.size());
    for (Spring* s : contacts_) {
      s->measure(movers_);
      s->foresee(s->trueZ);
    }
    const double kappa = error * (load + island_.mass * error);
    for (Spring* s : contacts_) s->centre(kappa, s->constraint->normalMass);
    apply();
  }

  // Gives false if rounding has taken over.
  bool takeStep() {
    for (Spring& s : springs_) s.measure(movers_);
    if (!contacts_.empty() || !factorised_) factorise();
    for (Spring& s : springs_) s.wish = -s.trueZ;
    findDirection();
    if (!contacts_.empty()) correctDirection();
    if (!change_.allFinite()) return false;

    const double length = std::min(1.0, shortOfSurface * room());
    for (Spring& s : springs_) {
      s.x += length * s.dx;
      s.z += length * s.dz;
    }
    apply();
    return true;
  }

  auto part(int place) { return change_.segment<6>(Eigen::Index{6} * place); }

  void apply() {
    for (Spring& s : springs_) movers_.setImpulse(*s.constraint, s.frame * s.x);
  }

  void factorise() {
    matrix_.setZero();
    for (int place = 0; const std::size_t id : island_.bodies) {
      Skyline::Block mass = matrix_.block(place, place);
      mass.diagonal().head<3>().setConstant(1 / movers_.all[id].inverseMass);
      mass.bottomRightCorner<3, 3>() = movers_.inverseInertias[id].inverse();
      ++place;
    }
    for (Spring& s : springs_) {
      s.stiffness = Mat3::Identity() / (give_ + s.constraint->softness);
      if (!s.constraint->isJoint()) {
        s.scaling = {s.x, s.z};
        const Vec3 softness = s.scaling.stretches.array().square().inverse() + give_;
        s.stiffness = s.scaling.axes * softness.asDiagonal().inverse() * s.scaling.axes.transpose();
      }
      const auto [early, late] = std::minmax(s.a, s.b);
      const Rows& ofEarly = s.a < s.b ? s.ofA : s.ofB;
      const Rows& ofLate = s.a < s.b ? s.ofB : s.ofA;
      matrix_.addProduct(late, late, ofLate, s.stiffness * ofLate);
      if (early < 0) continue;
      const Rows pulled = s.stiffness * ofEarly;
      matrix_.addProduct(late, early, ofLate, pulled);
      matrix_.addProduct(early, early, ofEarly, pulled);
    }
    matrix_.factorise();
    factorised_ = true;
  }

  void findDirection() {
    change_.setZero(6 * std::ssize(island_.bodies));
    for (const Spring& s : springs_) {
      const Vec3 pull = s.stiffness * s.wish;
      if (s.a >= 0) part(s.a) += s.ofA.transpose() * pull;
      if (s.b >= 0) part(s.b) += s.ofB.transpose() * pull;
    }
    matrix_.solve(change_);
    for (Spring& s : springs_) {
      Vec3 moved = Vec3::Zero();
      if (s.a >= 0) moved += s.ofA * part(s.a);
      if (s.b >= 0) moved += s.ofB * part(s.b);
      s.dx = s.stiffness * (s.wish - moved);
      s.dz = s.trueZ + moved + give_ * s.dx - s.z;
    }
  }

  // The first direction aims at κ = 0. How far it gets tells what κ is within reach, and its own
  // Δx ∘ Δz is the term that the first order left out.
  void correctDirection() {
    const double length = std::min(1.0, room());
    double now = 0, then = 0;
    for (const Spring* s : contacts_) {
      now += s->x.dot(s->z);
      then += (s->x + length * s->dx).dot(s->z + length * s->dz);
    }
    const double kappa = std::pow(then / now, 3) * now / static_cast<double>(contacts_.size());
    for (Spring* s : contacts_) {
      const cone::Scaling& w = s->scaling;
      const Vec3 wanted = Vec3(kappa, 0, 0) - cone::product(w.into(s->dx), w.times(s->dz));
      s->foresee(s->z + s->dz);
      s->wish = -s->trueZ + w.into(cone::quotient(wanted, w.times(s->z)));
    }
    findDirection();
  }

  double room() const {
    double least = INFINITY;
    for (const Spring* s : contacts_) {
      least = std::min({least, cone::room(s->x, s->dx), cone::room(s->z, s->dz)});
    }
    return least;
  }

  Movers& movers_;
  const Island& island_;
  std::vector<Spring> springs_;
  std::vector<Spring*> contacts_;
  Skyline matrix_;
  Eigen::VectorXd change_;                       // ΔV
  double give_ = 1 / (stiffest * island_.mass);  // ε
  bool factorised_ = false;
};

/// About how many multiplications a step takes.
inline double newtonStepCost(const Island& island) {
  return static_cast<double>(island.bodies.size()) * (108 * island.squaredWidth + 1500) +
         static_cast<double>(island.constraints.size()) * 2000;
}

}  // namespace tumble::rigid
