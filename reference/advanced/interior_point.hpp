// Solves all the constraints of an island together, so that neither its height nor its masses
// matter. No body is held fixed meanwhile: each feels all the weight on it, and tips if it should.
#pragma once

#include "islands.hpp"

namespace tumble::rigid {

constexpr int mostNewtonSteps = 40;

/// Brings the island's error below `tolerance`, in m/s, or else makes it no worse. Gives the number
/// of steps taken.
int solveTogether(Movers& movers, const Island& island, const std::vector<int>& places,
                  double tolerance);

/// About how many multiplications a step takes.
inline double newtonStepCost(const Island& island) {
  return static_cast<double>(island.bodies.size()) * (108 * island.squaredWidth + 1500) +
         static_cast<double>(island.constraints.size()) * 2000;
}

}  // namespace tumble::rigid
