// A Result as a student reads it in a terminal.
#pragma once

#include "grader/engine/marks/result.hpp"

namespace tumble {

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool wantsColour();

/// Every failure in full, then the marks, then what to do next.
std::string fullReport(const Result& result);

/// The next thing to fix, then the marks: short enough to read after every save.
std::string nextStepReport(const Result& result);

}  // namespace tumble
