#include "grader/authoring/calibration/fairness.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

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

/// But for its mistake, if it has one.
bool shouldPass(const KnownSolution& code, const CheckResult& check) {
  return std::ranges::count(code.parts, partOf(check.id)) > 0 &&
         std::ranges::count(code.penalty, check.id) == 0;
}

struct Tally {
  const Assignment& assignment;
  std::string remarks{};
  std::map<std::string, Margin> margins{};
  int validRuns = 0, validRight = 0;
  int mistakeRuns = 0, caught = 0, named = 0, misnamed = 0;
  int contained = 0;    ///< cost nothing outside the task, its part's demonstrations apart
  int onlyBlocked = 0;  ///< cost more, but only in checks that are marked as blocked
  double pointsOutside = 0, demonstrationPoints = 0;

  void judgeValid(const KnownSolution& valid, const Result& result, const std::string& label) {
    const std::size_t before = remarks.size();
    for (const CheckResult& check : result.checks) {
      const bool passed = check.status == CheckStatus::Passed;
      if (!shouldPass(valid, check)) {
        if (passed) remarks += fmt::format("WRONG MARK  {} passes {}\n", label, check.id);
        continue;
      }
      Margin& margin = margins[check.id];
      margin.worstValid = std::max(margin.worstValid, check.strain);
      if (passed) continue;
      // The end of a check's message holds the numbers.
      remarks += fmt::format("WRONG MARK  {} loses {} {}: {}\n", label, check.id,
                             statusName(check.status), join(lastLines(check.message, 2), "; "));
    }
    ++validRuns;
    if (remarks.size() == before) ++validRight;
  }

  void judgeCatch(const KnownSolution& mistake, const Result& result, const std::string& label) {
    bool isCaught = false;
    for (const CheckResult& check : result.checks) {
      if (!shouldPass(mistake, check) || check.status == CheckStatus::Passed) continue;
      Margin& margin = margins[check.id];
      ++margin.mistakesFailing;
      if (check.strain > 1) margin.nearestMistake = std::min(margin.nearestMistake, check.strain);
      isCaught |= check.task == mistake.task && check.fellShort() && check.maxScore > 0;
    }
    ++mistakeRuns;
    if (isCaught) ++caught;
    if (!isCaught) remarks += "WRONG MARK  " + label + " loses nothing in " + mistake.task + "\n";
  }

  void judgeHints(const KnownSolution& mistake, const Result& result, const std::string& label) {
    bool isNamed = false;
    std::string firstFinding;
    std::vector<std::string> others;
    for (const CheckResult& check : result.checks) {
      for (const std::string& finding : check.findings) {
        isNamed |= !mistake.finding.empty() && contains(finding, mistake.finding);
        if (firstFinding.empty()) firstFinding = ": " + finding;
      }
      if (check.cause.empty()) continue;
      isNamed |= check.cause == mistake.cause;
      if (check.cause != mistake.cause) others.push_back(check.cause + " by " + check.id);
    }
    if (!others.empty()) {
      ++misnamed;
      remarks += fmt::format("wrong hint  {} is called {}\n", label, join(others, ", "));
    } else if (isNamed) {
      ++named;
    } else {
      remarks += "no hint     " + label + firstFinding + "\n";
    }
  }

  void judgeSpread(const KnownSolution& mistake, const Result& result, const std::string& label) {
    std::vector<std::string> outside;
    bool allBlocked = true;
    for (const CheckResult& check : result.checks) {
      const double lost = check.maxScore - check.score;
      if (check.task == mistake.task || !shouldPass(mistake, check) || lost == 0) continue;
      if (assignment.taskOf(check.id).isDemonstration() &&
          partOf(check.id) == partOf(mistake.task)) {
        demonstrationPoints += lost;
        continue;
      }
      pointsOutside += lost;
      allBlocked &= check.status == CheckStatus::Blocked;
      outside.push_back(fmt::format("{} ({})", check.id, statusName(check.status)));
    }
    if (outside.empty()) {
      ++contained;
      return;
    }
    if (allBlocked) ++onlyBlocked;
    remarks += fmt::format("spreads     {} also costs {}\n", label, join(outside, ", "));
  }
};

std::string share(int count, int total) {
  return fmt::format("{} of {} ({:.1f}%)", count, total, total == 0 ? 0.0 : 100.0 * count / total);
}

/// Every result has the same checks, in the order of `any`.
std::string reportOf(Tally tally, const Result& any) {
  std::string text =
      tally.remarks +
      "\nError as a multiple of the tolerance: a check is safe when 1 lies well between the two.\n";
  text += fmt::format("{:<30}{:>12}{:>17}{:>18}\n", "check", "worst valid", "nearest mistake",
                      "mistakes failing");
  for (const CheckResult& check : any.checks) {
    const Margin& margin = tally.margins[check.id];
    std::string nearest = fmt::format("{:.3g}", margin.nearestMistake);
    if (std::isinf(margin.nearestMistake)) nearest = "outright";
    if (margin.mistakesFailing == 0) nearest = "none";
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
    options.findings = !entry.code->task.empty();
    for (int n = 0; n < entry.seeds; ++n, ++options.seed) runs.emplace_back(entry.code, options);
  }
  std::vector<Result> results(runs.size());
  Progress progress;
  std::atomic<std::size_t> done = 0;
  inParallel(runs.size(), jobs, [&](std::size_t i) {
    progress.show("marking " + runs[i].first->name, done++, runs.size());
    results[i] = markEntry(*runs[i].first, marker, runs[i].second);
  });

  Tally tally{marker.assignment()};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const KnownSolution& code = *runs[i].first;
    const Result& result = results[i];
    std::string label = code.name;
    if (result.provenance.seed) label += fmt::format(" (seed {})", *result.provenance.seed);
    if (code.task.empty()) {
      tally.judgeValid(code, result, label);
    } else {
      tally.judgeCatch(code, result, label);
      tally.judgeHints(code, result, label);
      tally.judgeSpread(code, result, label);
    }
  }
  return {reportOf(tally, results.at(0)),
          tally.validRight == tally.validRuns && tally.caught == tally.mistakeRuns};
}

}  // namespace tumble
