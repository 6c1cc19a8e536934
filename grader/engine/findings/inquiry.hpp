// Finds out what is true of a mistake, by experiments on the code that has it. The failing check is
// the only oracle, so this works without the reference, and for any assignment.
#pragma once

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/worker/worker_connection.hpp"

namespace tumble {

struct Inquiry {
  std::string check;
  std::vector<std::string> otherChecks;  ///< whose tasks have the same file
  std::string cause;                     ///< the listed mistake that its failure matched, if any
  bool isThorough = true;                ///< else it only looks at values
};

struct Explanation {
  std::vector<std::string> findings{};  ///< two at most, the more telling first
  bool causeStands = true;              ///< false if fresh inputs speak against it
};

/// It draws from seeds of its own, so a finding tells nothing of a course's secret seed, and one
/// mistake gets the same words from everyone's code. What the solution does here throws nothing.
Explanation inquire(const Assignment& assignment, const Inquiry& inquiry, WorkerSetup setup);

}  // namespace tumble
