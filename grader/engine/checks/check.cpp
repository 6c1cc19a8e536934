#include "grader/engine/checks/check.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tumble {

std::size_t& assertionCount() {
  thread_local std::size_t count = 0;
  return count;
}

void Check::staged(std::function<std::unique_ptr<Playback>()> scene) {
  trial_.exhibit = {std::move(scene)};
}

void Check::holdingFailure(const std::function<void()>& run) {
  const bool nested = std::exchange(holding_, true);
  try {
    run();
  } catch (const SolutionFault&) {
    holding_ = nested;
    if (!heldFailure_) throw;
  }
  holding_ = nested;
  if (nested || !heldFailure_) return;
  const auto release = [](const char*, const std::string& message) {
    return ::testing::AssertionFailure() << message;
  };
  EXPECT_PRED_FORMAT1(release, *heldFailure_);
}

void Check::ghost(std::function<std::vector<Figure>(double)> figures) {
  trial_.exhibit.ghost = std::move(figures);
}

void Check::plot(const std::string& quantity, double time, double actual, double expected,
                 double tolerance) {
  if (!std::isfinite(actual + expected + tolerance)) return;
  std::vector<Plot>& plots = trial_.exhibit.plots;
  auto found = std::find_if(plots.begin(), plots.end(),
                            [&](const Plot& each) { return each.quantity == quantity; });
  if (found == plots.end()) found = plots.insert(found, {quantity, {}});
  found->points.push_back({time, actual, expected, tolerance});
}

::testing::AssertionResult Check::judge(const char* /*expression*/, const Comparison& comparison) {
  if (heldFailure_) return ::testing::AssertionSuccess();
  trial_.strain = std::max(trial_.strain, comparison.strain());
  trial_.suspects.insert(comparison.suspects().begin(), comparison.suspects().end());
  if (comparison.passed()) return ::testing::AssertionSuccess();

  trial_.cause = comparison.cause();
  const bool fitsOneLine = trial_.given.size() + comparison.quantity().size() < 90;
  std::string message = trial_.given + (fitsOneLine ? ": " : "\n") + comparison.quantity();
  if (!comparison.evidence().empty()) message += "\n" + comparison.evidence();
  if (!holding_) return ::testing::AssertionFailure() << message;
  heldFailure_ = message;
  return ::testing::AssertionSuccess();
}

}  // namespace tumble
