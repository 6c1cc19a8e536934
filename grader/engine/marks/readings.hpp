// A hand-in that can be read in several ways: whether that matters, and how to say so.
#pragma once

#include <string>

#include "grader/engine/marks/result.hpp"

namespace tumble {

/// The sum of the parts, before the cap, if the checks had gone as in `reading`.
double pointsUnder(const Reading& reading, const Result& result);

/// If another reading scores differently, or a backup scores more, makes the result provisional and
/// adds a note that gives each score. Returns that note, or nothing.
std::string holdIfInDoubt(Result& result, double cap);

}  // namespace tumble
