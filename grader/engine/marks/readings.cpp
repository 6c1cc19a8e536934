#include "grader/engine/marks/readings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tumble {

double pointsUnder(const Reading& reading, const Result& result) {
  double points = 0;
  for (const CheckResult& check : result.checks) {
    if (std::ranges::count(reading.passed, check.id) > 0) points += check.maxScore;
  }
  return std::round(points * 1e6) / 1e6;
}

std::string holdIfInDoubt(Result& result, double cap) {
  Reading marked;
  for (const CheckResult& check : result.checks) {
    if (check.status == CheckStatus::Passed) marked.passed.push_back(check.id);
  }
  const auto shown = [&](double points) {
    return points <= cap
               ? showPoints(points)
               : fmt::format("{} ({} before the cap)", showPoints(cap), showPoints(points));
  };
  const double points = pointsUnder(marked, result);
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
