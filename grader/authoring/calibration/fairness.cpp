#include "grader/authoring/calibration/fairness.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/input/input_error.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// How near a check comes to a wrong verdict. Strain is error over tolerance, so 1 is the line.
struct Margin {
  double worstValid = 0;
  double nearestMistake = INFINITY;  ///< among those that fail it
  int mistakesFailing = 0;
};

struct Tally {
  std::string findings;
  std::map<std::string, Margin> margins;
  int validRuns = 0, validRight = 0;
  int mistakeRuns = 0, caught = 0, named = 0, misnamed = 0;
  int contained = 0;    ///< cost nothing outside the task, its part's demonstrations apart
  int onlyBlocked = 0;  ///< cost more, but only in checks that are marked as blocked
  double pointsOutside = 0, demonstrationPoints = 0;
};

/// But for its mistake, if it has one.
bool shouldPass(const KnownSolution& code, const CheckResult& check) {
  return std::ranges::count(code.parts, partOf(check.id)) > 0 &&
         std::ranges::count(code.penalty, check.id) == 0;
}

std::string share(int count, int total) {
  return fmt::format("{} of {} ({:.1f}%)", count, total, total == 0 ? 0.0 : 100.0 * count / total);
}

void judgeValid(const KnownSolution& valid, const Result& result, const std::string& label,
                Tally& tally) {
  const std::size_t before = tally.findings.size();
  for (const CheckResult& check : result.checks) {
    const bool passed = check.status == CheckStatus::Passed;
    if (!shouldPass(valid, check)) {
      if (passed) tally.findings += fmt::format("WRONG MARK  {} passes {}\n", label, check.id);
      continue;
    }
    Margin& margin = tally.margins[check.id];
    margin.worstValid = std::max(margin.worstValid, check.strain);
    if (passed) continue;
    // The end of a check's message holds the numbers.
    tally.findings +=
        fmt::format("WRONG MARK  {} loses {} {}: {}\n", label, check.id, statusName(check.status),
                    join(lastLines(check.message, 2), "; "));
  }
  ++tally.validRuns;
  if (tally.findings.size() == before) ++tally.validRight;
}

void judgeCatch(const KnownSolution& mistake, const Result& result, const std::string& label,
                Tally& tally) {
  bool caught = false;
  for (const CheckResult& check : result.checks) {
    if (!shouldPass(mistake, check) || check.status == CheckStatus::Passed) continue;
    Margin& margin = tally.margins[check.id];
    ++margin.mistakesFailing;
    if (check.strain > 1) margin.nearestMistake = std::min(margin.nearestMistake, check.strain);
    caught |= check.task == mistake.task && check.fellShort() && check.maxScore > 0;
  }
  ++tally.mistakeRuns;
  if (caught) ++tally.caught;
  if (!caught)
    tally.findings += fmt::format("WRONG MARK  {} loses nothing in {}\n", label, mistake.task);
}

void judgeHints(const KnownSolution& mistake, const Result& result, const std::string& label,
                Tally& tally) {
  bool named = false;
  std::vector<std::string> others;
  for (const CheckResult& check : result.checks) {
    if (check.cause.empty()) continue;
    named |= check.cause == mistake.cause;
    if (check.cause != mistake.cause) others.push_back(check.cause + " by " + check.id);
  }
  if (!others.empty()) {
    ++tally.misnamed;
    tally.findings += fmt::format("wrong hint  {} is called {}\n", label, join(others, ", "));
  } else if (named) {
    ++tally.named;
  } else {
    tally.findings += "no hint     " + label + "\n";
  }
}

void judgeSpread(const Assignment& assignment, const KnownSolution& mistake, const Result& result,
                 const std::string& label, Tally& tally) {
  std::vector<std::string> outside;
  bool allBlocked = true;
  for (const CheckResult& check : result.checks) {
    const double lost = check.maxScore - check.score;
    if (check.task == mistake.task || !shouldPass(mistake, check) || lost == 0) continue;
    if (assignment.taskOf(check.id).isDemonstration() && partOf(check.id) == partOf(mistake.task)) {
      tally.demonstrationPoints += lost;
      continue;
    }
    tally.pointsOutside += lost;
    allBlocked &= check.status == CheckStatus::Blocked;
    outside.push_back(fmt::format("{} ({})", check.id, statusName(check.status)));
  }
  if (outside.empty()) {
    ++tally.contained;
    return;
  }
  if (allBlocked) ++tally.onlyBlocked;
  tally.findings += fmt::format("spreads     {} also costs {}\n", label, join(outside, ", "));
}

/// Every result has the same checks, in the order of `any`.
std::string reportOf(Tally tally, const Result& any) {
  std::string text = tally.findings;
  text +=
      "\nError as a multiple of the tolerance: a check is safe when 1 lies well between the two.\n";
  text += fmt::format("{:<30}{:>12}{:>17}{:>18}\n", "check", "worst valid", "nearest mistake",
                      "mistakes failing");
  for (const CheckResult& check : any.checks) {
    const Margin& margin = tally.margins[check.id];
    const std::string nearest = margin.mistakesFailing == 0 ? "none"
                                : std::isinf(margin.nearestMistake)
                                    ? "outright"
                                    : fmt::format("{:.3g}", margin.nearestMistake);
    text += fmt::format("{:<30}{:>12.2g}{:>17}{:>18}\n", check.id, margin.worstValid, nearest,
                        margin.mistakesFailing);
  }

  const auto line = [&](const char* name, const std::string& value) {
    text += fmt::format("{:<52}{}\n", name, value);
  };
  text += "\n";
  line("Valid solutions at full marks, over all seeds", share(tally.validRight, tally.validRuns));
  line("Mistakes caught in their own task", share(tally.caught, tally.mistakeRuns));
  line("Mistakes named rightly, with no other hint", share(tally.named, tally.mistakeRuns));
  line("Mistakes given a wrong hint", share(tally.misnamed, tally.mistakeRuns));
  line("Mistakes that cost nothing in another task", share(tally.contained, tally.mistakeRuns));
  line("  of the rest, only in checks marked as blocked",
       share(tally.onlyBlocked, tally.mistakeRuns - tally.contained));
  line("Points lost outside the faulty task, in all", showPoints(tally.pointsOutside));
  line("  and in the demonstrations of its own part", showPoints(tally.demonstrationPoints));
  return text;
}

Result markEntry(const KnownSolution& code, const Marker& marker, const MarkingOptions& options) {
  Progress quiet(false);
  const Build build = marker.builder().build(code.solution, 1, quiet);
  if (!build.errors.empty())
    throw InputError("{} does not compile: {}", code.name, build.errors[0].message);
  Result result = marker.mark(code.solution, build, options, quiet);
  const auto fault =
      std::ranges::find(result.checks, CheckStatus::GraderFault, &CheckResult::status);
  if (fault != result.checks.end()) throw std::runtime_error(fault->id + ": " + fault->message);
  return result;
}

}  // namespace

Fairness measureFairness(const std::vector<CalibrationEntry>& entries, const Marker& marker,
                         const MarkingOptions& first, int jobs) {
  std::vector<std::pair<const KnownSolution*, MarkingOptions>> runs;
  for (const CalibrationEntry& entry : entries) {
    MarkingOptions options = first;
    for (int n = 0; n < entry.seeds; ++n, ++options.seed) runs.emplace_back(entry.code, options);
  }
  std::vector<Result> results(runs.size());
  Progress progress;
  std::atomic<std::size_t> done = 0;
  inParallel(runs.size(), jobs, [&](std::size_t i) {
    progress.show("marking " + runs[i].first->name, done++, runs.size());
    results[i] = markEntry(*runs[i].first, marker, runs[i].second);
  });

  Tally tally;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const KnownSolution& code = *runs[i].first;
    const Result& result = results[i];
    std::string label = code.name;
    if (result.provenance.seed) label += fmt::format(" (seed {})", *result.provenance.seed);
    if (code.task.empty()) {
      judgeValid(code, result, label, tally);
    } else {
      judgeCatch(code, result, label, tally);
      judgeHints(code, result, label, tally);
      judgeSpread(marker.assignment(), code, result, label, tally);
    }
  }
  return {reportOf(tally, results.at(0)),
          tally.validRight == tally.validRuns && tally.caught == tally.mistakeRuns};
}

}  // namespace tumble
