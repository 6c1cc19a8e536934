#include "grader/engine/marks/attempt.hpp"

#include "grader/engine/marks/plots.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

CheckStatus statusAfter(const SolutionFault& fault) {
  if (fault.kind == SolutionFault::Kind::Stub) return CheckStatus::NotAttempted;
  if (fault.kind == SolutionFault::Kind::TimedOut) return CheckStatus::TimedOut;
  return fault.kind == SolutionFault::Kind::NotANumber ? CheckStatus::Failed : CheckStatus::Crashed;
}

}  // namespace

Attempt attemptCheck(const Assignment& assignment, const std::string& id, std::uint64_t seed,
                     Connection& connection) {
  Trial trial{connection, Random(seed, id)};
  Attempt attempt;
  try {
    for (const testing::TestInfo* test : findCheck(assignment.name, id)->tests) {
      if (!trial.failure) runTest(*test, trial);
    }
    // EXPECT_THROW takes a stub for an exception, and EXPECT_NO_THROW for a failure.
    if (const auto stub = connection.onlyStub()) throw SolutionFault(*stub);
    if (trial.failure) {
      attempt.status = trial.skipped ? CheckStatus::NotAttempted : CheckStatus::Failed;
      attempt.message =
          trial.skipped ? trimmed("the check was skipped. " + *trial.failure) : *trial.failure;
    }
  } catch (const MachineFault&) {
    throw;
  } catch (const SolutionFault& fault) {
    attempt.status = statusAfter(fault);
    attempt.stubs = fault.stubs;
    attempt.atStart = fault.atStart;
    attempt.message =
        fault.stubs.empty() && !fault.atStart ? trial.inputs() + "\n" + fault.what() : fault.what();
    trial.strain = INFINITY;
  } catch (const std::exception& error) {
    attempt = {CheckStatus::GraderFault, error.what()};
  } catch (...) {
    attempt = {CheckStatus::GraderFault, "this check threw something that is not a std::exception"};
  }
  for (const std::string& cause : trial.suspects) {
    if (assignment.hints.contains(cause)) continue;
    attempt.status = CheckStatus::GraderFault;
    attempt.message = "hints.toml has no hint for " + cause;
  }
  if (trial.failure && attempt.status == CheckStatus::Failed) attempt.cause = trial.cause;
  if (attempt.status != CheckStatus::Passed) attempt.output = connection.output();
  attempt.strain = trial.strain;
  attempt.entangled = trial.entangled;
  attempt.exhibit = std::move(trial.exhibit);
  if (attempt.status != CheckStatus::Passed)
    markFailedPlots(attempt.exhibit.plots, trial.complaint);
  for (Plot& plot : attempt.exhibit.plots) thinOut(plot.points);
  return attempt;
}

}  // namespace tumble
