// Runs one check on one solution, and catches whatever comes of it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/checks/trial.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

/// What happened, before anything is known of the other checks.
struct Attempt {
  CheckStatus status = CheckStatus::Passed;  ///< NotAttempted for any stub, whatever its task
  std::string message{};
  std::string cause{};
  std::string output{};
  double strain = 0;
  std::vector<std::string> stubs{};
  std::set<std::string> entangled{};
  Exhibit exhibit{};
  bool atStart = false;  ///< as in SolutionFault
};

/// Throws only MachineFault. Threads may run checks at once, each on its own connection.
Attempt attemptCheck(const Assignment& assignment, const std::string& id, std::uint64_t seed,
                     Connection& connection);

}  // namespace tumble
