// Runs a student's checks again with a marker's change to a few lines. Their own code stays as it
// is.
#pragma once

#include "grader/classroom/desk/graded_class.hpp"

namespace tumble {

struct MendTrial {
  Decision mend;     ///< its edits, and the checks whose verdicts they turn
  Result result;     ///< of the changed code
  std::string seen;  ///< the stamp of the hand-in that was changed
};

/// `edits` need only give each line's new text. Throws InputError, or std::runtime_error if this
/// machine is at fault.
MendTrial tryMend(const std::vector<LineEdit>& edits, const Candidate& one,
                  const GradedClass& graded, Confinement confinement);

}  // namespace tumble
