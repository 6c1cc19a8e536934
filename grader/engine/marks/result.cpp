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

double Result::capped(double limit,
                      const std::function<double(const CheckResult&)>& pointsOf) const {
  double firm = 0, firmPossible = 0, others = 0;
  for (const CheckResult& check : checks) {
    const bool isFirm = std::ranges::count(firmParts, partOf(check.id)) > 0;
    (isFirm ? firm : others) += pointsOf(check);
    firmPossible += isFirm ? check.maxScore : 0;
  }
  return withoutRounding(
      std::min(firm + std::min(others, std::max(limit - firmPossible, 0.0)), limit));
}

void Result::addUp(double limit) {
  parts.clear();
  for (const CheckResult& check : checks) {
    if (parts.empty() || parts.back().id != partOf(check.id)) parts.push_back({partOf(check.id)});
    parts.back().score = withoutRounding(parts.back().score + check.score);
    parts.back().maxScore = withoutRounding(parts.back().maxScore + check.maxScore);
  }
  double possible = 0;
  for (const PartResult& part : parts) possible += part.maxScore;
  maxScore = parts.empty() ? limit : withoutRounding(std::min(possible, limit));
  cap = withoutRounding(possible) > limit ? std::optional(limit) : std::nullopt;
  double sum = capped(limit, &CheckResult::score);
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

double pointsIfPassed(const std::vector<std::string>& ids, const Result& result, double cap) {
  return result.capped(cap, [&](const CheckResult& check) {
    return std::ranges::count(ids, check.id) > 0 ? check.maxScore : 0;
  });
}

std::string holdIfInDoubt(Result& result, double cap) {
  // Under the cap, and before it.
  const auto pointsOf = [&](const std::vector<std::string>& passed) {
    return std::pair(pointsIfPassed(passed, result, cap), pointsIfPassed(passed, result, INFINITY));
  };
  const auto shown = [&](std::pair<double, double> points) {
    if (points.first == points.second) return showPoints(points.first);
    return fmt::format("{} ({} before the cap)", showPoints(points.first),
                       showPoints(points.second));
  };
  const std::pair points = pointsOf(result.passedChecks());
  std::string others;
  for (std::size_t i = 0; i < result.readings.size(); ++i) {
    const Reading& reading = result.readings[i];
    const std::pair theirs = pointsOf(reading.passed);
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
