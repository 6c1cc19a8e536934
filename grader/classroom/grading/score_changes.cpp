#include "grader/classroom/grading/score_changes.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <set>

#include "grader/classroom/reports/page.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Reasons = std::vector<std::string>;

const CheckResult* checkNamed(const Result& result, const std::string& id) {
  const auto found = std::ranges::find(result.checks, id, &CheckResult::id);
  return found == result.checks.end() ? nullptr : &*found;
}

/// Returns whether any check now has another verdict.
bool addChangedChecks(const Result& before, const Result& after, Reasons& reasons) {
  bool anyVerdict = false;
  for (const CheckResult& check : after.checks) {
    const CheckResult* old = checkNamed(before, check.id);
    const double oldScore = old != nullptr ? old->score : 0;
    if (oldScore == check.score) continue;
    const bool hasNewVerdict = old != nullptr && old->status != check.status;
    anyVerdict |= hasNewVerdict;
    const std::string cause = old == nullptr  ? "new in the rubric"
                              : hasNewVerdict ? "now " + statusInWords(check)
                              : old->maxScore != check.maxScore
                                  ? "now worth " + showPoints(check.maxScore)
                                  : "by an override";
    reasons.push_back(fmt::format("{}: {} to {}, {}", check.id, showPoints(oldScore),
                                  showPoints(check.score), cause));
  }
  for (const CheckResult& old : before.checks) {
    if (old.score == 0 || checkNamed(after, old.id) != nullptr) continue;
    reasons.push_back(
        fmt::format("{}: {} to 0, no longer in the rubric", old.id, showPoints(old.score)));
  }
  return anyVerdict;
}

std::string causeOfNewVerdicts(const Provenance& before, const Provenance& after) {
  if (before.submissionHash != after.submissionHash) return "The student's code changed";
  if (before.graderVersion != after.graderVersion) return "Tumble is now " + after.graderVersion;
  if (before.compilerVersion != after.compilerVersion) return "The compiler changed";
  return "The code is the same, so the seed, a limit or a check changed";
}

std::multiset<std::string> adjustmentsOf(const Result& result) {
  std::multiset<std::string> all;
  for (const Adjustment& change : result.adjustments) {
    all.insert(fmt::format("{} ({}{})", change.reason, change.points > 0 ? "+" : "",
                           showPoints(change.points)));
  }
  return all;
}

void addChangedAdjustments(const Result& before, const Result& after, Reasons& reasons) {
  const auto addExtra = [&](const Result& one, const Result& other, const std::string& label) {
    Reasons extra;
    std::ranges::set_difference(adjustmentsOf(one), adjustmentsOf(other),
                                std::back_inserter(extra));
    for (const std::string& each : extra) reasons.push_back(label + each);
  };
  addExtra(before, after, "No longer: ");
  addExtra(after, before, "Now: ");
}

std::optional<Result> publishedResult(const fs::path& file) try {
  if (!is_regular_file(file)) return {};
  return resultFromJson(readFile(file), file);
} catch (const InputError&) {
  return {};
}

std::vector<std::string> rowsIn(const fs::path& log) {
  return is_regular_file(log) ? split(readFile(log), '\n') : std::vector<std::string>();
}

}  // namespace

Reasons reasonsForChange(const Result& before, const Result& after) {
  if (!after.score)
    return {"Now " + inWords(statusName(after.status)) + ": " + shortened(after.problem, 200)};
  Reasons reasons;
  if (!before.score) {
    reasons.push_back("No longer " + inWords(statusName(before.status)));
  } else if (before.checks.empty() != after.checks.empty()) {
    reasons.emplace_back(after.checks.empty() ? "The code cannot be marked now"
                                              : "The code can be marked now");
  } else {
    if (addChangedChecks(before, after, reasons)) {
      reasons.insert(reasons.begin(), causeOfNewVerdicts(before.provenance, after.provenance));
    }
    if (before.cap != after.cap) {
      reasons.push_back(after.cap ? "The cap is now " + showPoints(*after.cap)
                                  : "No cap applies now");
    }
  }
  addChangedAdjustments(before, after, reasons);
  return reasons;
}

void logChange(const ResultsFolder& folder, const Result& result) {
  const std::string& id = result.student.id;
  const std::optional<Result> before = publishedResult(folder.folderOf(id) / "result.json");
  const auto cell = [](const Result& one) { return one.score ? showPoints(*one.score) : ""; };
  if (!before || cell(*before) == cell(result)) return;
  // A row is one line of the log.
  const std::string row =
      withReplaced(join({"", csvField(id), csvField(result.student.name), cell(*before),
                         cell(result), csvField(join(reasonsForChange(*before, result), "; "))},
                        ","),
                   "\n", " ");
  std::vector<std::string> rows = rowsIn(folder.changeLogOf(id));
  // A run that was killed may have logged this, and not written the result.
  if (!rows.empty() && rows.back().ends_with(row)) return;
  rows.push_back(fmt::format("{:%Y-%m-%dT%H:%M:%SZ}{}", fmt::gmtime(std::time(nullptr)), row));
  writeFile(folder.changeLogOf(id), join(rows, "\n"));
}

void ClassChanges::add(const ResultsFolder& folder, const std::string& id) {
  const std::vector<std::string> rows = rowsIn(folder.changeLogOf(id));
  rows_.insert(rows_.end(), rows.rbegin(), rows.rend());
}

std::string ClassChanges::csv() const {
  std::vector<std::string> rows = rows_;
  std::ranges::stable_sort(rows, std::greater(),
                           [](const std::string& row) { return row.substr(0, row.find(',')); });
  rows.insert(rows.begin(), "when,id,name,before,after,why");
  return join(rows, "\n") + "\n";
}

}  // namespace tumble
