#include "grader/classroom/course/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "base/input/nearest_word.hpp"
#include "base/input/toml_table.hpp"

namespace tumble {
namespace {

Override readOverride(const TomlTable& table) {
  table.allowOnly({"score", "report", "days_late", "reading", "checks", "adjustments", "comment"});
  const auto given = [&](const std::string& key) {
    return table.has(key) ? std::optional(table.notNegative(key)) : std::nullopt;
  };
  Override decision;
  decision.score = given("score");
  decision.report = given("report");
  decision.daysLate = given("days_late");
  if (table.has("reading"))
    decision.reading = static_cast<std::size_t>(table.whole("reading", 1, 1000));
  decision.comment = table.text("comment", "");
  const TomlTable checks = table.table("checks");
  for (const std::string& id : checks.keys()) decision.checks[id] = checks.notNegative(id);
  for (const TomlTable& adjustment : table.tables("adjustments")) {
    adjustment.allowOnly({"reason", "points"});
    decision.adjustments.push_back({adjustment.text("reason"), adjustment.number("points")});
  }
  return decision;
}

}  // namespace

std::map<std::string, Override> readOverrides(const std::filesystem::path& file) {
  if (!exists(file)) return {};
  const TomlTable table = TomlTable::readFile(file);
  table.allowOnly({"student"});
  const TomlTable students = table.table("student");
  std::map<std::string, Override> overrides;
  for (const std::string& id : students.keys()) {
    overrides[id] = readOverride(students.table(id));
    overrides[id].place = fmt::format("{}: student {}", file.string(), id);
  }
  return overrides;
}

void requireWithinRubric(const Override& decision, const Rubric& rubric, double reportPoints) {
  const auto requireAtMost = [&](const std::string& what, double points, double most) {
    if (points <= most + 1e-9) return;
    throw InputError(fmt::format("{}: {} is worth at most {}, not {}", decision.place, what,
                                 showPoints(most), showPoints(points)));
  };
  std::vector<std::string> known;
  double possible = 0;
  for (const RubricItem& item : rubric.items) {
    known.push_back(item.check);
    possible += item.points;
    const auto given = decision.checks.find(item.check);
    if (given != decision.checks.end()) requireAtMost(item.check, given->second, item.points);
  }
  for (const auto& [id, points] : decision.checks) {
    if (std::find(known.begin(), known.end(), id) != known.end()) continue;
    throw InputError(fmt::format("{}: the rubric has no check '{}'; the nearest is \"{}\"",
                                 decision.place, id, nearestWord(id, known)));
  }
  requireAtMost("the report (report_points in settings.toml)", decision.report.value_or(0),
                reportPoints);
  requireAtMost("the score", decision.score.value_or(0),
                std::min(possible, rubric.cap) + reportPoints);
}

}  // namespace tumble
