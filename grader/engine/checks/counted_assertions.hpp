// GoogleTest reports only the assertions that fail. Here they are all counted, so that a check that
// asserts nothing can be told from one that passes. The build puts this before every file of
// checks.
#pragma once

#include <gtest/gtest.h>

namespace tumble {

/// How many assertions this thread has made.
std::size_t& assertionCount();

}  // namespace tumble

// Each of GoogleTest's assertions starts with this macro.
#undef GTEST_AMBIGUOUS_ELSE_BLOCKER_
#define GTEST_AMBIGUOUS_ELSE_BLOCKER_   \
  switch (++::tumble::assertionCount()) \
  case 0:                               \
  default:
