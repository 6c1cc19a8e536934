// A whole step of a loose heap, in which no single contact matters much and speed does.
//
// Sweeps pass a load on by one body at a time. n short substeps with one sweep each do as well as
// about n² sweeps of one long step (Macklin et al., "Small Steps in Physics Simulation", 2019). The
// contacts are found once, and each substep works out their gaps from how far the bodies have come.
// An overlap is a stiff and heavily damped spring, which takes the quiver out of a deep heap.
#pragma once

#include "contacts.hpp"
#include "lanes.hpp"

namespace tumble::rigid {

/// In single precision, which is enough for velocities and for moves within one step.
struct alignas(cacheLine) HeapBody {
  Quad velocity;  ///< and 1/m
  Quad spin;      ///< and 1/I, or −1 if that is a matrix
  Quad shift, turn;
};

/// Four contact points, no two of which share a body that can move.
struct Bundle {
  struct Side {
    std::array<std::uint32_t, laneCount>
        bodies{};  ///< a lane that is not used has the world, body 0
    VectorLanes arm = VectorLanes::zero();
  };

  Side a, b;
  VectorLanes normal = VectorLanes::zero();
  VectorLanes impulse = VectorLanes::zero();  ///< in one substep
  Lanes gap = Lanes::Zero();                  ///< as the step began, with the slop
  Lanes friction = Lanes::Zero();
  Lanes normalMass = Lanes::Zero(), slipMass = Lanes::Zero();
};

class Heap {
 public:
  /// Works the step out from the movers' velocities, and changes nothing yet.
  void solve(const World& world, const Movers& movers, const ContactSet& contacts, double dt);

  /// Gives each body the mean of its velocities in that step.
  void showMeanVelocities(World& world, double dt) const;

  /// Moves the bodies, which must have the movers' velocities, and notes the contacts' forces.
  void carryOut(World& world, ContactSet& contacts, double dt) const;

 private:
  /// What changes a body's velocities in one substep.
  struct Pushes {
    Quad linear, angular;                ///< from outside
    Quad linearSupport, angularSupport;  ///< from contacts, in the last substep
    bool wasTouched = false;
  };
  struct Inertia {
    Quad diagonal, opposite;  ///< of the inverse, as in MatrixLanes
  };

  void takeBodies(const World& world, const Movers& movers, double h);
  void bundle(const ContactSet& contacts, double h);
  void push(float share);
  void drift(float share, float h);

  template <bool isotropic>
  void prepare(float share);
  template <bool isotropic>
  void sweep(float share, float h, bool moves);
  template <bool isotropic>
  struct SideLanes;

  std::vector<HeapBody> bodies_;
  std::vector<Pushes> pushes_;
  std::vector<Inertia> inertias_;
  std::vector<Bundle> bundles_;
  std::vector<std::uint32_t> places_;  ///< of each point: four times its bundle, plus its lane
  bool isotropic_ = true;              ///< whether all the bodies are
};

}  // namespace tumble::rigid
