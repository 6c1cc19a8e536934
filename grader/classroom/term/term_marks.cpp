#include "grader/classroom/term/term_marks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/input/toml_table.hpp"
#include "grader/classroom/marking/markbook.hpp"
#include "grader/classroom/platforms/grade_sheet.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// A result of any release gives the report and the lateness in these words.
TermWork termWorkOf(const Submission& submission, const Result& result) {
  TermWork work{submission.student, submission.people};
  // Moodle numbers its participants afresh for each assignment.
  const bool hasLastingId = submission.platform != Platform::Moodle;
  if (work.people.empty())
    work.people = {{hasLastingId ? submission.student.id : "", submission.student.name}};
  if (!result.provisional && !hasFlag(result, "platform_grade")) work.score = result.score;
  for (const Flag& flag : result.attention) {
    if (flag.kind == "late" && flag.text.ends_with(" late"))
      work.daysLate = gradeIn(split(flag.text, ' ')[0]).value_or(0);
  }
  for (const Adjustment& change : result.adjustments) {
    if (change.reason.starts_with("Report, out of ")) work.report = change.points;
  }
  const Adjustment last = result.adjustments.empty() ? Adjustment() : result.adjustments.back();
  if (work.daysLate > 0 && contains(last.reason, " late: ") && last.reason.ends_with("% off"))
    work.latePenalty = -last.points;
  return work;
}

/// Forgiving days under one policy, and leaving penalties of another, would treat students
/// unequally.
void requireSamePolicy(const TermWork& work, const Result& result, const LatePolicy& policy,
                       const fs::path& marks) {
  const bool isSet =
      std::ranges::count(result.adjustments, "Set by your instructor", &Adjustment::reason) > 0;
  const double due = policy.penaltyOn(result.score.value_or(0) + work.latePenalty, work.daysLate);
  if (isSet || std::abs(due - work.latePenalty) < 0.011) return;
  throw InputError(
      "{}: this was graded with another late penalty than the course now has; run `tumble grade` "
      "again",
      marks.string());
}

void forgiveLateness(TermEntry& entry, const LatePolicy& policy, double& daysLeft) {
  const TermWork& work = *entry.work;
  if (!work.score || work.latePenalty == 0 || daysLeft == 0) return;
  const double days = std::min(daysLeft, work.daysLate);
  const double whole = *work.score + work.latePenalty;
  const double score = whole - policy.penaltyOn(whole, work.daysLate - days);
  // Days that would win nothing back are kept.
  if (score <= *work.score + 1e-9) return;
  entry.score = score;
  entry.daysForgiven = days;
  daysLeft -= days;
}

}  // namespace

TermRules TermRules::read(const fs::path& course, const std::vector<std::string>& assignments) {
  const TomlTable table = TomlTable::readFile(course / "course.toml").table("gradebook");
  table.allowOnly({"weights", "drop_lowest", "late_days", "column"});
  TermRules rules{{},
                  table.whole("drop_lowest", 0, 1000, 0),
                  table.notNegative("late_days", 0),
                  table.text("column", "Term")};
  table.require(rules.dropLowest < assignments.size(), "drop_lowest",
                "this would drop all {} of the assignments given", assignments.size());
  const TomlTable weights = table.table("weights");
  for (const std::string& name : assignments) {
    table.require(!table.has("weights") || weights.has(name), "weights", "{} has no weight", name);
    rules.weights[name] = weights.positive(name, 1);
  }
  for (const std::string& name : weights.keys()) rules.weights[name] = weights.positive(name);
  return rules;
}

TermAssignment TermAssignment::read(const fs::path& marks, const fs::path& course,
                                    std::vector<std::string>& warnings) {
  const ResultsFolder folder(marks);
  Roster roster = Roster::load(folder);
  if (!roster.isWhole && (exists(marks / "worksheet.csv") || exists(marks / "feedback.zip"))) {
    for (Submission& submission : roster.submissions) submission.platform = Platform::Moodle;
  }
  const fs::path own = course / roster.assignment;
  TermAssignment assignment{roster.assignment, 0, latePolicyIn(own / "settings.toml")};
  for (const Submission& submission : roster.submissions) {
    const fs::path file = folder.folderOf(submission.student.id) / "result.json";
    if (!exists(file))
      throw InputError("{}: this has gone; run `tumble grade` again", file.string());
    const Result result = resultFromJson(readFile(file), file);
    assignment.maxScore = result.maxScore;
    assignment.works.push_back(termWorkOf(submission, result));
    requireSamePolicy(assignment.works.back(), result, assignment.late, marks);
  }
  if (assignment.maxScore <= 0)
    throw InputError("{}: there are no points to be had here", marks.string());
  if (!folder.holdsDecisions(Markbook(own / "marking").all().size())) {
    warnings.push_back(
        fmt::format("{} lacks some of the desk's decisions. Release them, and run this again.",
                    marks.string()));
  }
  for (const char* name : {"rubric.toml", "settings.toml", "overrides.toml"}) {
    const fs::path written = marks / "grades.csv";
    if (!exists(own / name) || !exists(written) ||
        last_write_time(own / name) <= last_write_time(written))
      continue;
    warnings.push_back(
        fmt::format("{} has changed since {} was graded.", (own / name).string(), marks.string()));
  }
  return assignment;
}

void workOutTermMark(TermMark& mark, const std::vector<TermAssignment>& assignments,
                     const TermRules& rules) {
  double daysLeft = rules.lateDays;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    if (mark.entries[i].work != nullptr)
      forgiveLateness(mark.entries[i], assignments[i].late, daysLeft);
  }
  if (!std::ranges::all_of(mark.entries,
                           [](const TermEntry& entry) { return entry.score.has_value(); }))
    return;

  const auto shareOf = [&](std::size_t i) {
    return mark.entries[i].score.value_or(0) / assignments[i].maxScore;
  };
  const auto weightOf = [&](std::size_t i) { return rules.weights.at(assignments[i].name); };
  std::vector<std::size_t> order(assignments.size());
  std::iota(order.begin(), order.end(), 0);
  // Of two that are equally low, the weightier goes.
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return std::pair(shareOf(i), -weightOf(i)); });
  double sum = 0, weights = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const std::size_t i = order[rank];
    mark.entries[i].dropped = rank < rules.dropLowest;
    if (mark.entries[i].dropped) continue;
    sum += weightOf(i) * shareOf(i);
    weights += weightOf(i);
  }
  mark.percent = std::round(1e4 * sum / weights) / 100;
}

}  // namespace tumble
