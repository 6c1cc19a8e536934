#include "grader/authoring/calibration/fairness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

bool listed(const std::vector<std::string>& list, const std::string& word) {
  return std::find(list.begin(), list.end(), word) != list.end();
}

bool shouldPass(const ValidSolution& valid, const CheckResult& check) {
  return listed(valid.parts, partOf(check.id)) && !listed(valid.penalty, check.id);
}

std::string labelOf(const std::string& name, const Result& result) {
  return result.provenance.seed ? fmt::format("{} (seed {})", name, *result.provenance.seed) : name;
}

std::string share(int count, int total) {
  return fmt::format("{} of {} ({:.1f}%)", count, total, total == 0 ? 0.0 : 100.0 * count / total);
}

/// The end of a check's message, which holds the numbers.
std::string gist(const CheckResult& check) {
  std::vector<std::string> lines = split(check.message, '\n');
  if (lines.size() > 2) lines.erase(lines.begin(), lines.end() - 2);
  return fmt::format("{} {}: {}", check.id, statusName(check.status), join(lines, "; "));
}

}  // namespace

void Fairness::add(const ValidSolution& valid, const Result& result) {
  const std::size_t before = findings_.size();
  const std::string label = labelOf(valid.name, result);
  for (const CheckResult& check : result.checks) {
    if (!margins_.contains(check.id)) checkOrder_.push_back(check.id);
    Margin& margin = margins_[check.id];
    if (shouldPass(valid, check)) margin.worstValid = std::max(margin.worstValid, check.strain);
    if (shouldPass(valid, check) == (check.status == CheckStatus::Passed)) continue;
    findings_.push_back(shouldPass(valid, check)
                            ? fmt::format("WRONG MARK  {} loses {}", label, gist(check))
                            : fmt::format("WRONG MARK  {} passes {}", label, check.id));
  }
  ++validRuns_;
  if (findings_.size() == before) ++validRight_;
}

void Fairness::add(const Mistake& mistake, const ValidSolution& parent, const Result& result) {
  const std::string label = labelOf(mistake.name, result);
  bool caught = false;
  for (const CheckResult& check : result.checks) {
    if (!margins_.contains(check.id)) checkOrder_.push_back(check.id);
    Margin& margin = margins_[check.id];
    if (!shouldPass(parent, check) || check.status == CheckStatus::Passed) continue;
    ++margin.mistakesFailing;
    if (check.strain > 1) margin.nearestMistake = std::min(margin.nearestMistake, check.strain);
    caught |= check.task == mistake.task && check.fellShort() && check.maxScore > 0;
  }
  ++mistakeRuns_;
  if (caught) ++caught_;
  if (!caught)
    findings_.push_back(fmt::format("WRONG MARK  {} loses nothing in {}", label, mistake.task));
  judgeHints(mistake, result, label);
  judgeSpread(mistake, parent, result, label);
}

void Fairness::judgeHints(const Mistake& mistake, const Result& result, const std::string& label) {
  bool named = false;
  std::vector<std::string> others;
  for (const CheckResult& check : result.checks) {
    if (check.cause.empty()) continue;
    named |= check.cause == mistake.cause;
    if (check.cause != mistake.cause) others.push_back(check.cause + " by " + check.id);
  }
  if (!others.empty()) {
    ++misnamed_;
    findings_.push_back(fmt::format("wrong hint  {} is called {}", label, join(others, ", ")));
  } else if (named) {
    ++named_;
  } else {
    findings_.push_back("no hint     " + label);
  }
}

void Fairness::judgeSpread(const Mistake& mistake, const ValidSolution& parent,
                           const Result& result, const std::string& label) {
  std::vector<std::string> outside;
  bool allBlocked = true;
  for (const CheckResult& check : result.checks) {
    const double lost = check.maxScore - check.score;
    if (check.task == mistake.task || !shouldPass(parent, check) || lost == 0) continue;
    if (assignment_.taskOf(check.id).isDemonstration() &&
        partOf(check.id) == partOf(mistake.task)) {
      demonstrationPoints_ += lost;
      continue;
    }
    pointsOutside_ += lost;
    allBlocked &= check.status == CheckStatus::Blocked;
    outside.push_back(fmt::format("{} ({})", check.id, statusName(check.status)));
  }
  if (outside.empty()) {
    ++contained_;
    return;
  }
  if (allBlocked) ++onlyBlocked_;
  findings_.push_back(fmt::format("spreads     {} also costs {}", label, join(outside, ", ")));
}

std::string Fairness::report() const {
  std::string text;
  for (const std::string& finding : findings_) text += finding + "\n";

  text +=
      "\nError as a multiple of the tolerance: a check is safe when 1 lies well between the two.\n";
  text += fmt::format("{:<30}{:>12}{:>17}{:>18}\n", "check", "worst valid", "nearest mistake",
                      "mistakes failing");
  for (const std::string& id : checkOrder_) {
    const Margin& margin = margins_.at(id);
    const std::string nearest = margin.mistakesFailing == 0 ? "none"
                                : std::isinf(margin.nearestMistake)
                                    ? "outright"
                                    : fmt::format("{:.3g}", margin.nearestMistake);
    text += fmt::format("{:<30}{:>12.2g}{:>17}{:>18}\n", id, margin.worstValid, nearest,
                        margin.mistakesFailing);
  }

  const auto line = [&](const char* name, const std::string& value) {
    text += fmt::format("{:<52}{}\n", name, value);
  };
  text += "\n";
  line("Valid solutions at full marks, over all seeds", share(validRight_, validRuns_));
  line("Mistakes caught in their own task", share(caught_, mistakeRuns_));
  line("Mistakes named rightly, with no other hint", share(named_, mistakeRuns_));
  line("Mistakes given a wrong hint", share(misnamed_, mistakeRuns_));
  line("Mistakes that cost nothing in another task", share(contained_, mistakeRuns_));
  line("  of the rest, only in checks marked as blocked",
       share(onlyBlocked_, mistakeRuns_ - contained_));
  line("Points lost outside the faulty task, in all", showPoints(pointsOutside_));
  line("  and in the demonstrations of its own part", showPoints(demonstrationPoints_));
  return text;
}

}  // namespace tumble
