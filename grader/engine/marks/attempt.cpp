#include "grader/engine/marks/attempt.hpp"

#include <gtest/gtest-spi.h>

#include <algorithm>
#include <cmath>

#include "grader/engine/checks/check.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

struct FailedAssertion {
  std::string message;
};

struct SkippedCheck {
  std::string message;
};

/// Takes over GoogleTest's reporting on this thread, and ends the check at its first failure.
class StopAtFailure : public ::testing::ScopedFakeTestPartResultReporter {
 public:
  StopAtFailure() : ScopedFakeTestPartResultReporter(INTERCEPT_ONLY_CURRENT_THREAD, nullptr) {}

  void ReportTestPartResult(const ::testing::TestPartResult& result) override {
    if (result.failed()) throw FailedAssertion{result.summary()};
    if (result.skipped()) throw SkippedCheck{result.summary()};
  }
};

/// A report has room for no more. Of each run of points, the one that is furthest out stays.
void thinOut(std::vector<PlotPoint>& points) {
  constexpr std::ptrdiff_t mostPoints = 100;
  const std::ptrdiff_t stride = std::ssize(points) / (mostPoints + 1) + 1;
  const auto miss = [](const PlotPoint& point) { return std::abs(point.actual - point.expected); };
  std::vector<PlotPoint> kept;
  for (std::ptrdiff_t i = 0; i < std::ssize(points); i += stride) {
    const auto end = points.begin() + std::min(i + stride, std::ssize(points));
    kept.push_back(*std::ranges::max_element(points.begin() + i, end, {}, miss));
  }
  points = std::move(kept);
}

CheckStatus statusAfter(const SolutionFault& fault) {
  switch (fault.kind) {
    case SolutionFault::Kind::Stub:
      return CheckStatus::NotAttempted;
    case SolutionFault::Kind::TimedOut:
      return CheckStatus::TimedOut;
    case SolutionFault::Kind::NotANumber:
      return CheckStatus::Failed;
    case SolutionFault::Kind::Crashed:
      break;
  }
  return CheckStatus::Crashed;
}

}  // namespace

Attempt attemptCheck(const Assignment& assignment, const std::string& id, std::uint64_t seed,
                     Connection& connection) {
  Trial trial{connection, Random(seed, id)};
  Attempt attempt;
  try {
    const StopAtFailure reporter;
    assertionCount() = 0;
    findCheck(assignment.name, id)->run(trial);
    if (assertionCount() == 0) throw std::logic_error("this check asserted nothing");
  } catch (const SkippedCheck& skip) {
    attempt.status = CheckStatus::NotAttempted;
    attempt.message = trimmed("the check was skipped. " + skip.message);
  } catch (const MachineFault&) {
    throw;
  } catch (const FailedAssertion& failure) {
    attempt.status = CheckStatus::Failed;
    attempt.message = failure.message;
  } catch (const SolutionFault& fault) {
    attempt.status = statusAfter(fault);
    attempt.stubs = fault.stubs;
    attempt.atStart = fault.atStart;
    attempt.message =
        fault.stubs.empty() && !fault.atStart ? trial.given + "\n" + fault.what() : fault.what();
    trial.strain = INFINITY;
  } catch (const std::exception& error) {
    attempt.status = CheckStatus::GraderFault;
    attempt.message = error.what();
  }
  for (const std::string& cause : trial.suspects) {
    if (assignment.hints.contains(cause)) continue;
    attempt.status = CheckStatus::GraderFault;
    attempt.message = "hints.toml has no hint for " + cause;
  }
  if (attempt.status == CheckStatus::Failed) attempt.cause = trial.cause;
  if (attempt.status != CheckStatus::Passed) attempt.output = connection.output();
  attempt.strain = trial.strain;
  attempt.entangled = trial.entangled;
  attempt.exhibit = std::move(trial.exhibit);
  for (Plot& plot : attempt.exhibit.plots) thinOut(plot.points);
  return attempt;
}

}  // namespace tumble
