#include "grader/classroom/grading/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

void awardPoints(Result& result, const Rubric& rubric, const Override& decision) {
  for (CheckResult& check : result.checks) {
    const auto item = std::ranges::find(rubric.items, check.id, &RubricItem::check);
    if (item == rubric.items.end()) throw std::logic_error(check.id + " is not in the rubric");
    check.maxScore = item->points;
    check.score = check.status == CheckStatus::Passed ? item->points : 0;
    if (!decision.checks.contains(check.id)) continue;
    check.score = decision.checks.at(check.id);
    result.notes.push_back(fmt::format("Your instructor set the points of {} to {}.", check.id,
                                       showPoints(check.score)));
  }
  result.provenance.rubricHash = rubric.hash;
  result.firmParts = rubric.firmParts;
}

void flagBlockedChecks(Result& result, const Override& decision) {
  std::vector<std::string> ids;
  std::set<std::string> culprits;
  double points = 0;
  for (const CheckResult& check : result.checks) {
    if (check.status != CheckStatus::Blocked || decision.checks.contains(check.id)) continue;
    ids.push_back(check.id);
    culprits.insert(check.blockedBy.begin(), check.blockedBy.end());
    points += check.maxScore;
  }
  if (ids.empty()) return;
  result.attention.push_back(
      {"blocked", fmt::format("{} of the rubric's points wait for {}: {}", showPoints(points),
                              join({culprits.begin(), culprits.end()}, ", "), join(ids, ", "))});
}

void flagFindings(Result& result, const Override& decision) {
  if (!result.score) result.attention.push_back({statusName(result.status), result.problem});
  if (!result.compileErrors.empty()) {
    const std::string& first = result.compileErrors.front();
    result.attention.push_back({"compile_error", first.substr(0, first.find('\n'))});
  }
  const auto isStub = [](const CheckResult& check) {
    return check.status == CheckStatus::NotAttempted;
  };
  if (result.score && !decision.score && !result.checks.empty() && result.compileErrors.empty() &&
      std::ranges::all_of(result.checks, isStub)) {
    result.attention.push_back({"not_attempted", "The code is all stubs"});
  }
  flagBlockedChecks(result, decision);
  std::vector<std::string> broken;
  for (const Clip& clip : result.clips) {
    if (!clip.failure.empty()) broken.push_back(clip.scene);
  }
  if (!broken.empty()) result.attention.push_back({"simulation_broke", join(broken, ", ")});
}

double scoreOf(const Result& result) {
  return result.score.value_or(0);
}

/// Keeps the score and its list of adjustments in step.
void adjust(Result& result, double cap, const std::string& reason, double points) {
  result.adjustments.push_back({reason, std::round(points * 1e6) / 1e6});
  result.addUp(cap);
}

void hold(Result& result, const char* kind, const std::string& why) {
  result.provisional = true;
  result.attention.push_back({kind, why});
}

void chargeLateness(Result& result, double cap, const Timing& timing, const LatePolicy& policy,
                    const Override& decision) {
  const std::optional<double> days =
      decision.daysLate ? decision.daysLate : policy.daysLate(timing);
  if (!days) {
    if (timing.evidence.empty()) return;
    if (policy.percentPerDay == 0) return result.attention.push_back({"late", timing.evidence});
    return hold(result, "lateness_unknown", timing.evidence);
  }
  if (*days == 0) return;
  const double percent = policy.percentFor(*days);
  const std::string late = fmt::format("{} day{} late", showPoints(*days), *days == 1 ? "" : "s");
  result.attention.push_back({"late", late});
  if (percent == 0) return;
  adjust(result, cap, fmt::format("{}: {}% off", late, showPoints(percent)),
         -policy.penaltyOn(scoreOf(result), *days));
}

/// Where the files can be read in several ways, the instructor chooses one.
void settleReading(Result& result, double cap, const Override& decision) {
  const std::size_t chosen = decision.reading.value_or(0);
  if (chosen == 1) return;
  if (chosen > 1 && chosen - 2 < result.readings.size() && result.readings[chosen - 2].tried) {
    const Reading& reading = result.readings[chosen - 2];
    adjust(result, cap, fmt::format("Marked by reading {}, {}", chosen, reading.label),
           pointsIfPassed(reading.passed, result, cap) - scoreOf(result));
  } else if (const std::string doubt = holdIfInDoubt(result, cap); !doubt.empty()) {
    hold(result, "readings_differ", doubt);
  }
}

/// The checks keep the verdicts of the code as it was handed in.
void applyMend(Result& result, double cap, const Decision& mend) {
  const double points = pointsWithMend(result, cap, mend);
  result.mends = mend.edits;
  adjust(result, cap, "With a marker's change to your code", points - scoreOf(result));
  if (mend.points > 0) adjust(result, cap, "Penalty for that change", -mend.points.value_or(0));
}

void flagPlatformGrade(Result& result, const Submission& submission) {
  for (const double share : submission.platformShares) {
    if (result.score && isSameGrade(share, *result.score / result.maxScore)) continue;
    const std::string grade =
        share == unknownShare ? "a grade" : fmt::format("{:.4g}%", 100 * share);
    result.attention.push_back(
        {"platform_grade", fmt::format("{} has {} for them, which is not from Tumble",
                                       platformName(submission.platform), grade)});
    return;
  }
}

}  // namespace

double pointsWithMend(const Result& result, double cap, const Decision& mend) {
  return result.capped(cap, [&](const CheckResult& check) {
    if (std::ranges::count(mend.lost, check.id) > 0) return 0.0;
    return std::ranges::count(mend.gained, check.id) > 0 ? check.maxScore : check.score;
  });
}

Result scored(Result result, const Submission& submission, const Rubric& rubric,
              const Course& course, const Markbook& book) {
  result.student = submission.student;
  const Ruling decision = rulingOn(result, rubric, course, book);
  const double cap = rubric.cap;
  result.remarks = decision.remarks;
  result.comment = decision.comment;
  result.attention.insert(result.attention.end(), submission.flags.begin(), submission.flags.end());
  awardPoints(result, rubric, decision);
  result.addUp(cap);
  // A person has now looked, which is what a submission without a score waits for.
  if (!result.score && decision.score) {
    result.notes.push_back("Your instructor marked this, as the grader could not: " +
                           result.problem);
    result.status = SubmissionStatus::Graded;
    result.addUp(cap);
  }
  if (result.kitRevision && *result.kitRevision < course.revision) {
    result.attention.push_back(
        {"old_kit", fmt::format("Their kit is revision {}, and the course's is {}",
                                *result.kitRevision, course.revision)});
  }
  flagFindings(result, decision);

  if (result.score && !decision.doubts.empty()) {
    hold(result, "stale_decision", join(decision.doubts, ". "));
  }

  const double maxScore = fullMarks(rubric, course);
  if (decision.score) {
    adjust(result, cap, "Set by your instructor", *decision.score - scoreOf(result));
    // It costs nothing then, but is still listed.
    LatePolicy free = course.late;
    free.percentPerDay = 0;
    chargeLateness(result, cap, submission.timing, free, decision);
  } else if (result.score) {
    // A mend is made in the code of the first reading.
    if (decision.mend && decision.reading.value_or(1) == 1) applyMend(result, cap, *decision.mend);
    settleReading(result, cap, decision);
    if (decision.report) {
      adjust(result, cap, "Report, out of " + showPoints(course.reportPoints), *decision.report);
    } else if (course.reportPoints > 0) {
      hold(result, "report_unmarked", "It is worth " + showPoints(course.reportPoints));
    }
    for (const Adjustment& change : decision.adjustments)
      adjust(result, cap, change.reason, change.points);
    // A platform refuses a mark outside its range.
    if (scoreOf(result) > maxScore)
      adjust(result, cap, "A score cannot pass the maximum", maxScore - scoreOf(result));
    if (scoreOf(result) < 0) adjust(result, cap, "A score cannot go below zero", -scoreOf(result));
    chargeLateness(result, cap, submission.timing, course.late, decision);
  }
  result.maxScore = maxScore;
  if (book.inForce(result.student.id, "settle", "replace_platform_grade") == nullptr)
    flagPlatformGrade(result, submission);
  return result;
}

}  // namespace tumble
