// Runs a test of GoogleTest's registry as a check.
#pragma once

#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/checks/trial.hpp"

namespace tumble {

/// Runs the test with its fixture, as far as its first failure, and leaves that in `trial`. What
/// the test throws is passed on, and one that asserts nothing throws std::logic_error. Threads may
/// run tests at once, the same one too.
void runTest(const testing::TestInfo& test, Trial& trial);

}  // namespace tumble
