#include "grader/marking/check.hpp"

#include <algorithm>

namespace tumble {

::testing::AssertionResult Check::judge(const char* /*expression*/, const Comparison& comparison) {
  trial_.strain = std::max(trial_.strain, comparison.strain());
  trial_.suspects.insert(comparison.suspects().begin(), comparison.suspects().end());
  if (comparison.passed()) return ::testing::AssertionSuccess();

  trial_.cause = comparison.cause();
  const bool fitsOneLine = trial_.given.size() + comparison.quantity().size() < 90;
  std::string message = trial_.given + (fitsOneLine ? ": " : "\n") + comparison.quantity();
  if (!comparison.evidence().empty()) message += "\n" + comparison.evidence();
  return ::testing::AssertionFailure() << message;
}

}  // namespace tumble
