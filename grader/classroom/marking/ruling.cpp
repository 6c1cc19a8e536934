#include "grader/classroom/marking/ruling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/classroom/marking/wording.hpp"

namespace tumble {
namespace {

/// The section that a decision marks. Empty if it is of another kind.
std::string sectionOf(const Decision& decision, const Markbook& book) {
  if (decision.kind == "marked") return decision.key;
  const Decision* item =
      decision.kind == "apply" ? book.inForce(wholeClass, "item", decision.key) : nullptr;
  return item != nullptr ? item->section : "";
}

bool hasChanged(const Decision& decision, const Result& found, const Markbook& book) {
  const DecisionKind& kind = DecisionKind::named(decision.kind);
  const std::string section = sectionOf(decision, book);
  const Subject& then = *decision.subject(found.student.id);
  const Provenance& now = found.provenance;
  // The videos are made from the code. A result of the first release has no hash of the report.
  const bool onCode = kind.is(kind.OnCode) || section == "videos" || !decision.file.empty();
  const bool onReport = (kind.is(kind.OnReport) || section == "report") && !then.report.empty();
  return (onCode && then.code != now.submissionHash) || (onReport && then.report != now.reportHash);
}

void addSections(const std::string& student, const Course& course, const Markbook& book,
                 Ruling& ruling) {
  for (const std::string section : sections) {
    const std::optional<SectionMark> mark = sectionMark(student, section, course, book);
    if (!mark || (section == "report" && ruling.report)) continue;
    const bool hasOwnPoints = section == "report" && course.reportPoints > 0;
    if (hasOwnPoints) ruling.report = mark->points;
    for (const Decision* item : mark->items) {
      const double points = item->points.value_or(0);
      const std::string title = section == "report" ? "Report" : "Videos";
      if (hasOwnPoints || points == 0) {
        ruling.remarks.push_back({title, item->text + inBrackets(points)});
      } else {
        ruling.adjustments.push_back({title + ": " + item->text, points});
      }
    }
  }
}

/// A check that two mistakes cost gets the better credit, and not both.
void addCredit(const Decision& group, const Result& found, const Rubric& rubric,
               std::map<std::string, double>& credit) {
  for (const std::string& id : group.subject(found.student.id)->checks) {
    const auto check = std::ranges::find(found.checks, id, &CheckResult::id);
    const RubricItem* item = rubric.find(id);
    if (item == nullptr || check == found.checks.end() || !check->fellShort()) continue;
    const double points = std::round(item->points * group.points.value_or(0)) / 100;
    if (points > 0) credit[id] = std::max(credit[id], std::min(points, item->points));
  }
}

/// What overrides.toml has put in `ruling` stays.
void addPoints(const Decision& decision, const Rubric& rubric, const Course& course,
               Ruling& ruling) {
  const double points = decision.points.value_or(0);
  const auto within = [&](double most) {
    if (points <= most + 1e-9) return points;
    ruling.doubts.push_back(fmt::format(
        "{} gave {} {}, which is now worth only {}", decision.marker,
        decision.key.empty() ? "a score of" : decision.key, showPoints(points), showPoints(most)));
    return most;
  };
  if (decision.kind == "score" && !ruling.score) ruling.score = within(fullMarks(rubric, course));
  if (decision.kind == "days_late" && !ruling.daysLate) ruling.daysLate = points;
  if (decision.kind == "reading" && !ruling.reading) {
    ruling.reading = static_cast<std::size_t>(points);
  }
  if (decision.kind == "adjust") ruling.adjustments.push_back({decision.text, points});
  const RubricItem* item = decision.kind == "check" ? rubric.find(decision.key) : nullptr;
  if (item != nullptr && !ruling.checks.contains(item->check)) {
    ruling.checks[item->check] = within(item->points);
  }
}

/// A private note is not among these.
void addRemark(const Decision& decision, const std::string& student, const Markbook& book,
               Ruling& ruling) {
  const auto add = [&](const std::string& place, const std::string& quote = "") {
    if (!decision.text.empty()) ruling.remarks.push_back({place, decision.text, quote});
  };
  if (decision.kind == "comment") add(placeOf(decision), decision.quote);
  if (decision.kind == "check") add(decision.key);
  if (decision.kind == "group")
    add(fmt::format("Partial credit in {}: {}% of what the mistake cost", decision.section,
                    showPoints(decision.points.value_or(0))));
  if (decision.kind == "score") add("Your score");
  if (decision.kind == "mend") add("The change to your code");
  const Decision* request =
      decision.kind == "answer" ? book.inForce(student, "request", decision.key) : nullptr;
  if (request != nullptr) add("The answer to your request for a regrade");
}

}  // namespace

double fullMarks(const Rubric& rubric, const Course& course) {
  return rubric.maximum() + course.reportPoints;
}

bool isStale(const Decision& decision, const Result& found, const Markbook& book) {
  if (!hasChanged(decision, found, book)) return false;
  const Decision* confirmed = book.inForce(found.student.id, "confirm");
  return confirmed == nullptr || confirmed->number < decision.number ||
         hasChanged(*confirmed, found, book);
}

std::optional<SectionMark> sectionMark(const std::string& student, const std::string& section,
                                       const Course& course, const Markbook& book) {
  SectionMark mark;
  std::uint64_t last = 0;
  for (const Decision* decision : book.standing(student)) {
    if (sectionOf(*decision, book) != section) continue;
    if (decision->number >= last) mark.marker = decision->marker;
    last = std::max(last, decision->number);
    if (decision->kind != "apply") continue;
    mark.items.push_back(book.inForce(wholeClass, "item", decision->key));
    mark.points += mark.items.back()->points.value_or(0);
  }
  if (mark.marker.empty()) return {};
  if (section == "report" && course.reportPoints > 0) {
    mark.points = std::clamp(course.reportPoints + mark.points, 0.0, course.reportPoints);
  }
  return mark;
}

Ruling rulingOn(const Result& found, const Rubric& rubric, const Course& course,
                const Markbook& book) {
  const std::string& student = found.student.id;
  const auto entry = course.overrides.find(student);
  const Override written = entry != course.overrides.end() ? entry->second : Override{};
  Ruling ruling{written};
  addSections(student, course, book, ruling);
  std::map<std::string, double> credit;
  for (const Decision* decision : book.standing(student)) {
    addPoints(*decision, rubric, course, ruling);
    addRemark(*decision, student, book, ruling);
    if (decision->kind == "group") addCredit(*decision, found, rubric, credit);
    if (decision->kind == "mend") ruling.mend = *decision;
    // These two only lapse.
    if (decision->kind == "settle" || decision->kind == "confirm") continue;
    if (!isStale(*decision, found, book)) continue;
    ruling.doubts.push_back(fmt::format("The hand-in has changed since {} decided: {}",
                                        decision->marker, decisionInWords(*decision, book)));
  }
  ruling.checks.merge(credit);
  if (ruling.mend) {
    const auto isWritten = [&](const std::string& id) { return written.checks.contains(id); };
    for (auto* ids : {&ruling.mend->gained, &ruling.mend->lost}) std::erase_if(*ids, isWritten);
  }
  if (written.score) ruling.doubts.clear();
  return ruling;
}

}  // namespace tumble
