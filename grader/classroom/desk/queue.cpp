#include "grader/classroom/desk/queue.hpp"

#include <algorithm>
#include <cmath>

#include "grader/classroom/marking/ruling.hpp"
#include "grader/classroom/platforms/grade_sheet.hpp"
#include "grader/classroom/reports/flag_kinds.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

enum Urgency { Missing, Held, MayMove, Harmless };

Urgency urgencyOf(const FlagKind& kind) {
  const std::string_view name = kind.kind;
  if (name == "unreadable" || name == "grader_fault") return Missing;
  if (name == "lateness_unknown" || name == "report_unmarked" || name == "readings_differ" ||
      name == "stale_decision" || name == "not_uploaded" || name == "platform_grade") {
    return Held;
  }
  return kind.bearsOnMark ? MayMove : Harmless;
}

/// The checks that a flag is about, and that no decision has settled.
std::vector<const CheckResult*> checksBehind(const std::string& kind, const Result& mark,
                                             const Markbook& book) {
  std::vector<const CheckResult*> checks;
  const Decision* mend = book.inForce(mark.student.id, "mend");
  for (const CheckResult& check : mark.checks) {
    const bool blocked = check.status == CheckStatus::Blocked;
    if (kind == "blocked" ? !blocked : !check.uncompiled && !check.waiting) continue;
    if (mend != nullptr && std::ranges::count(mend->gained, check.id) > 0) continue;
    if (check.score < check.maxScore) checks.push_back(&check);
  }
  return checks;
}

Reply readingsOf(const Result& mark, double cap) {
  const double own = pointsIfPassed(mark.passedChecks(), mark, cap);
  Reply readings = Reply::array({{{"number", 1}, {"points", own}}});
  for (std::size_t i = 0; i < mark.readings.size(); ++i) {
    if (!mark.readings[i].tried) continue;
    readings.push_back(
        {{"number", i + 2}, {"points", pointsIfPassed(mark.readings[i].passed, mark, cap)}});
  }
  return readings;
}

/// The most by which the answer can move the score.
double stakeOf(const FlagKind& kind, const Result& mark, const DeskVisit& visit) {
  const Course& course = visit.graded.course;
  const double cap = visit.graded.rubric.cap;
  const std::string name(kind.kind);
  if (!kind.bearsOnMark) return 0;
  if (name == "report_unmarked") return course.reportPoints;
  if (name == "lateness_unknown") return mark.score.value_or(0) * course.late.maxPercent / 100;
  if (name == "draft" || name == "platform_grade" || name == "not_uploaded" ||
      name == "stale_decision") {
    return mark.score.value_or(mark.maxScore);
  }
  if (name == "readings_differ") {
    std::vector<double> points;
    for (const Reply& reading : readingsOf(mark, cap)) points.push_back(reading["points"]);
    return points.size() > 1 ? std::ranges::max(points) - std::ranges::min(points) : cap;
  }
  const double room = mark.maxScore - mark.score.value_or(0);
  if (name != "blocked" && name != "compile_error") return room;
  const std::vector<const CheckResult*> behind = checksBehind(name, mark, visit.book);
  const auto atBest = [&](const CheckResult& check) {
    return std::ranges::count(behind, &check) > 0 ? check.maxScore : check.score;
  };
  return mark.capped(cap, atBest) - mark.capped(cap, &CheckResult::score);
}

bool isSettled(const FlagKind& kind, const Result& mark, const Markbook& book) {
  const std::string& id = mark.student.id;
  const std::string name(kind.kind);
  if (urgencyOf(kind) <= Held && name != "not_uploaded" && name != "platform_grade") return false;
  const Decision* settled = book.inForce(id, "settle", name);
  if (settled != nullptr && !isStale(*settled, mark, book)) return true;
  // The buttons of a flag give their adjustment its kind as a key.
  if (book.inForce(id, "adjust", name) != nullptr) return true;
  if (name == "no_report" && book.inForce(id, "apply", name) != nullptr) return true;
  if (name == "several_copies" && hasFlag(mark, "readings_differ")) return true;
  if (name == "late") return book.inForce(id, "days_late") != nullptr;
  if (name == "several_copies" && book.inForce(id, "reading") != nullptr) return true;
  if (urgencyOf(kind) != MayMove) return false;
  if (book.inForce(id, "score") != nullptr) return true;
  return (name == "blocked" || name == "compile_error") && book.inForce(id, "mend") != nullptr &&
         checksBehind(name, mark, book).empty();
}

Reply questionFor(const Candidate& one, const Result& mark, const DeskVisit& visit) {
  return {{"student", visit.who(one)}, {"seen", handInStamp(mark)}, {"max", mark.maxScore}};
}

}  // namespace

std::vector<Reply> questionsOn(const Candidate& one, const Result& mark, const DeskVisit& visit) {
  std::vector<Reply> questions;
  for (const FlagKind& kind : flagKinds()) {
    std::vector<std::string> causes;
    for (const Flag& flag : mark.attention) {
      if (flag.kind == kind.kind) causes.push_back(flag.text);
    }
    if (causes.empty() || isSettled(kind, mark, visit.book)) continue;
    Reply& question = questions.emplace_back(questionFor(one, mark, visit));
    question.update({{"kind", kind.kind},
                     {"heading", kind.heading},
                     {"urgency", urgencyOf(kind)},
                     // Every student may have an unmarked report, which would bury the rest.
                     {"routine", kind.kind == "report_unmarked"},
                     {"cause", visit.masked(shortened(join(causes, " "), 600), one)},
                     {"stake", std::round(100 * stakeOf(kind, mark, visit)) / 100}});
    // As for a student who is at the cap already.
    if (urgencyOf(kind) == MayMove && question["stake"] == 0) question["urgency"] = Harmless;
    if (kind.kind == "readings_differ") {
      question["readings"] = readingsOf(mark, visit.graded.rubric.cap);
    }
  }
  for (const Decision* request : visit.book.standing(one.id(), "request")) {
    if (visit.book.inForce(one.id(), "answer", request->key) != nullptr) continue;
    questions.emplace_back(questionFor(one, mark, visit))
        .update({{"kind", "request"},
                 {"heading", "A request for a regrade"},
                 {"urgency", MayMove},
                 {"routine", false},
                 {"cause", request->text},
                 {"key", request->key},
                 {"stake", mark.maxScore - mark.score.value_or(0)}});
  }
  return questions;
}

Reply queueView(const DeskVisit& visit) {
  std::vector<Reply> queue;
  for (const Candidate& one : visit.graded.candidates) {
    const Result mark = visit.graded.markOf(one, one.found, visit.book);
    std::ranges::move(questionsOn(one, mark, visit), std::back_inserter(queue));
  }
  std::ranges::stable_sort(queue, {}, [](const Reply& question) {
    return std::tuple(question["urgency"].get<int>(), question["routine"].get<bool>(),
                      -question["stake"].get<double>(), question["kind"].get<std::string>());
  });
  return {{"questions", queue}};
}

}  // namespace tumble
