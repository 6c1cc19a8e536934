// Finds the file that keeps a solution from starting, so that the others can be marked without it.
#pragma once

#include "grader/engine/marks/marker.hpp"

namespace tumble {

struct UnfitFile {
  CompileError error;
  CheckStatus status;  ///< for the checks of its own tasks
};

/// One file of `build` that crashes, exits or hangs in making its global variables. The stack does
/// not always tell which it is, so files are left out until the rest start. Throws
/// std::runtime_error if it is the machine that keeps them from starting.
UnfitFile findUnfitFile(const Marker& marker, const Solution& solution, const Build& build,
                        const BuildVariant& variant);

}  // namespace tumble
