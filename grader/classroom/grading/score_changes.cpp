#include "grader/classroom/grading/score_changes.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <nlohmann/json.hpp>
#include <set>

#include "base/input/encoding.hpp"
#include "grader/classroom/platforms/grade_sheet.hpp"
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
                                  : "by a decision";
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

void saveChanges(const ResultsFolder& folder, const std::string& id,
                 const std::vector<ScoreChange>& changes) {
  nlohmann::json log;
  for (const auto& [when, before, after, reason, listed] : changes) {
    log.push_back({when, before, after, validUtf8(reason), listed});
  }
  writeFile(folder.changeLogOf(id), log.dump());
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
  const ScoreChange change{timeNow(), cell(*before), cell(result),
                           join(reasonsForChange(*before, result), "; ")};
  std::vector<ScoreChange> changes = changesOf(folder, id);
  // A run that was killed may have logged this, and not written the result.
  if (!changes.empty() && !changes.back().listed && changes.back().after != change.before) {
    changes.pop_back();
  }
  changes.push_back(change);
  saveChanges(folder, id, changes);
}

std::vector<ScoreChange> changesOf(const ResultsFolder& folder, const std::string& id) try {
  std::vector<ScoreChange> changes;
  if (!exists(folder.changeLogOf(id))) return changes;
  for (const auto& row : nlohmann::json::parse(readFile(folder.changeLogOf(id)))) {
    changes.push_back({row.at(0), row.at(1), row.at(2), row.at(3), row.at(4)});
  }
  return changes;
} catch (const nlohmann::json::exception&) {
  return {};
}

void listChanges(const ResultsFolder& folder, const std::vector<Submission>& submissions) {
  std::string csv = "id,before,after,reason\n";
  std::map<std::string, std::vector<ScoreChange>> logs;
  for (const Submission& submission : submissions) {
    std::vector<ScoreChange> log = changesOf(folder, submission.student.id);
    const auto first = std::ranges::find(log, false, &ScoreChange::listed);
    if (first == log.end()) continue;
    Reasons reasons;
    for (auto change = first; change != log.end(); ++change) {
      reasons.push_back(withReplaced(change->reason, "\n", " "));
      change->listed = true;
    }
    if (first->before != log.back().after) {
      csv += fmt::format("{},{},{},{}\n", csvField(submission.student.id), first->before,
                         log.back().after, csvField(join(reasons, "; ")));
    }
    logs[submission.student.id] = std::move(log);
  }
  writeFile(folder.path() / "changes.csv", csv);
  for (const auto& [id, log] : logs) saveChanges(folder, id, log);
}

void forgetOwnGrades(const ResultsFolder& folder, std::vector<Submission>& submissions) {
  for (Submission& submission : submissions) {
    if (submission.platformShares.empty()) continue;
    const std::string& id = submission.student.id;
    const std::optional<Result> last = publishedResult(folder.folderOf(id) / "result.json");
    if (!last) continue;
    std::vector<double> scores{last->score.value_or(NAN)};
    for (const ScoreChange& change : changesOf(folder, id))
      scores.push_back(gradeIn(change.before).value_or(NAN));
    std::erase_if(submission.platformShares, [&](double share) {
      return std::ranges::any_of(
          scores, [&](double score) { return isSameGrade(share, score / last->maxScore); });
    });
  }
}

std::string timeNow() {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

}  // namespace tumble
