#include "grader/engine/marks/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/engine/assignment/assignment.hpp"

namespace tumble {
namespace {

/// So that ten checks of 0.1 make 1.
double withoutRounding(double points) {
  return std::round(points * 1e6) / 1e6;
}

}  // namespace

std::string statusName(CheckStatus status) {
  constexpr std::array names{"passed",  "failed",    "not_attempted", "blocked",
                             "crashed", "timed_out", "grader_fault"};
  return names.at(static_cast<std::size_t>(status));
}

std::string statusName(SubmissionStatus status) {
  constexpr std::array names{"graded", "compile_error", "unreadable", "grader_fault"};
  return names.at(static_cast<std::size_t>(status));
}

void Result::addUp(double cap) {
  parts.clear();
  for (const CheckResult& check : checks) {
    if (parts.empty() || parts.back().id != partOf(check.id)) parts.push_back({partOf(check.id)});
    parts.back().score = withoutRounding(parts.back().score + check.score);
    parts.back().maxScore = withoutRounding(parts.back().maxScore + check.maxScore);
  }
  double sum = 0;
  double possible = 0;
  for (const PartResult& part : parts) {
    sum += part.score;
    possible += part.maxScore;
  }
  maxScore = parts.empty() ? cap : withoutRounding(std::min(possible, cap));
  sum = std::min(sum, cap);
  for (const Adjustment& adjustment : adjustments) sum += adjustment.points;
  const bool marked =
      status == SubmissionStatus::Graded || status == SubmissionStatus::CompileError;
  score = marked ? std::optional(withoutRounding(sum)) : std::nullopt;
}

bool Result::attempts(const std::string& partOrTask) const {
  return std::any_of(checks.begin(), checks.end(), [&](const CheckResult& check) {
    return check.id.starts_with(partOrTask + ".") && check.status != CheckStatus::NotAttempted;
  });
}

std::string showPoints(double points) {
  return fmt::format("{:.10g}", points + 0.0);
}

}  // namespace tumble
