#include "grader/engine/marks/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/text.hpp"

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

std::string statusInWords(const CheckResult& check) {
  return check.uncompiled ? "does not compile" : withReplaced(statusName(check.status), "_", " ");
}

std::vector<std::string> adviceOn(const CheckResult& check) {
  std::vector<std::string> lines;
  for (const std::string& finding : check.findings) lines.push_back("found: " + finding);
  if (!check.hint.empty()) lines.push_back("hint: " + check.hint);
  return lines;
}

void Result::addUp(double limit) {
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
  maxScore = parts.empty() ? limit : withoutRounding(std::min(possible, limit));
  cap = withoutRounding(possible) > limit ? std::optional(limit) : std::nullopt;
  sum = std::min(sum, limit);
  for (const Adjustment& adjustment : adjustments) sum += adjustment.points;
  const bool marked =
      status == SubmissionStatus::Graded || status == SubmissionStatus::CompileError;
  score = marked ? std::optional(withoutRounding(sum)) : std::nullopt;
}

std::vector<std::string> Result::passedChecks() const {
  std::vector<std::string> ids;
  for (const CheckResult& check : checks) {
    if (check.status == CheckStatus::Passed) ids.push_back(check.id);
  }
  return ids;
}

bool Result::attempts(const std::string& partOrTask) const {
  return std::ranges::any_of(checks, [&](const CheckResult& check) {
    return check.id.starts_with(partOrTask + ".") && check.status != CheckStatus::NotAttempted;
  });
}

bool Result::hasUncompiled(const std::string& partOrTask) const {
  return std::ranges::any_of(checks, [&](const CheckResult& check) {
    return check.id.starts_with(partOrTask + ".") && check.uncompiled;
  });
}

std::string showPoints(double points) {
  return fmt::format("{:.10g}", points + 0.0);
}

double pointsUnder(const Reading& reading, const Result& result) {
  double points = 0;
  for (const CheckResult& check : result.checks) {
    if (std::ranges::count(reading.passed, check.id) > 0) points += check.maxScore;
  }
  return withoutRounding(points);
}

std::string holdIfInDoubt(Result& result, double cap) {
  const auto shown = [&](double points) {
    return points <= cap
               ? showPoints(points)
               : fmt::format("{} ({} before the cap)", showPoints(cap), showPoints(points));
  };
  const double points = pointsUnder({.label = "", .passed = result.passedChecks()}, result);
  std::string others;
  for (std::size_t i = 0; i < result.readings.size(); ++i) {
    const Reading& reading = result.readings[i];
    const double theirs = pointsUnder(reading, result);
    if (reading.tried && (theirs == points || (reading.isBackup && theirs < points))) continue;
    others += fmt::format(" Reading {}, {}, {}.", i + 2, reading.label,
                          reading.tried ? "scores " + shown(theirs) : "was not tried");
  }
  if (others.empty() || !result.score) return {};
  result.provisional = true;
  return result.notes.emplace_back(
      fmt::format("The score is provisional, as the files can be read in more than one way. "
                  "Reading 1, which is marked here, scores {}.{}",
                  shown(points), others));
}

}  // namespace tumble
