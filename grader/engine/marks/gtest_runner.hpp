// Lets `tumble` act as an ordinary GoogleTest program, for an IDE's test explorer.
#pragma once

#include "grader/engine/marks/marker.hpp"

namespace tumble {

/// Gives GoogleTest its --gtest_* flags and takes them out of `words`. False if there are none.
bool takeGoogleTestFlags(int& count, char** words);

/// Lists or runs the checks as those flags ask. Each has the verdict and the words that marking
/// gives it. Returns whether all passed.
bool runAsGoogleTests(const Marker& marker, const Solution& solution,
                      const MarkingOptions& options);

}  // namespace tumble
