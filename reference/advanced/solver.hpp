// Finds the impulses of many constraints at once.
#pragma once

#include "constraint.hpp"

namespace tumble::rigid {

constexpr std::size_t crowd = 500;  // bodies

/// Whether these contacts hold up something at rest that is too tall, or too top-heavy, for sweeps.
bool holdsStructure(const Movers& movers, std::vector<Constraint>& contacts, bool wasHeap);

/// Sweeps come first, because they are cheap and often enough. The interior-point method then takes
/// over each island that they have left unsolved, if it is narrow enough to factorise.
class Solver {
 public:
  /// Starts from the impulses that the constraints hold, which the velocities must include.
  void solve(Movers& movers, const Constraints& constraints);

  /// Call once a step. Factorising lives on an allowance of work, and may save it up.
  void earn();

 private:
  double spent_ = 0;  ///< multiplications that the allowance has not yet paid for
  int pause_ = 0;     ///< solves to go before a crowd is searched for islands again
  Constraints unsettled_;
  std::vector<char> restless_;  ///< by body
};

}  // namespace tumble::rigid
