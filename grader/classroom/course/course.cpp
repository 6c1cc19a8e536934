#include "grader/classroom/course/course.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <random>

#include "base/input/encoding.hpp"
#include "base/input/nearest_word.hpp"
#include "grader/engine/assignment/tailoring.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr int courseSchema = 1;
constexpr const char* seedName = "secret-seed";

std::uint64_t readSeed(const fs::path& file) {
  if (access(file.c_str(), R_OK) != 0)
    throw InputError("{}: {}", file.string(), std::strerror(errno));
  const std::string text = trimmed(inUtf8(readFile(file)));
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InputError(file.string() + ":1: this must hold one whole number below 2^64, and no more");
  }
  return seed;
}

void writeSeed(const fs::path& file) {
  std::random_device device;
  writePrivateFile(file, fmt::format("{}\n", std::uint64_t{device()} << 32 | device()));
}

SubmissionLimits readSubmissionLimits(const TomlTable& table) {
  table.allowOnly(
      {"upload_megabytes", "expanded_megabytes", "entries", "nesting", "source_megabytes"});
  const auto read = [&](const char* key, std::uint64_t fallback) {
    return table.whole(key, 1, 1'000'000'000, static_cast<double>(fallback));
  };
  const SubmissionLimits usual;
  return {read("upload_megabytes", usual.uploadMegabytes),
          read("expanded_megabytes", usual.expandedMegabytes), read("entries", usual.entries),
          read("nesting", usual.nesting), read("source_megabytes", usual.sourceMegabytes)};
}

double readPercent(const TomlTable& table, const std::string& key, double fallback) {
  const double value = table.notNegative(key, fallback);
  table.require(value <= 100, key, "'{}' must be from 0 to 100, not {}", key, value);
  return value;
}

LatePolicy readLatePolicy(const TomlTable& table) {
  table.allowOnly({"deadline", "percent_per_day", "max_percent", "grace_minutes"});
  // A day alone lasts to its end.
  const std::string deadline = trimmed(table.textOrDate("deadline"));
  const LatePolicy policy{readClockTime(deadline.size() <= 10 ? deadline + " 23:59" : deadline),
                          readPercent(table, "percent_per_day", 0),
                          readPercent(table, "max_percent", 100),
                          table.notNegative("grace_minutes", 0)};
  table.require(
      policy.deadline || !table.has("deadline"), "deadline",
      "'deadline' must be a real date and time, like \"2026-03-01 23:59\", on the platform's "
      "clock and with no time zone");
  return policy;
}

void readSettings(const fs::path& file, const Assignment& assignment, Course& course) {
  if (!exists(file)) return;
  const TomlTable table = TomlTable::readFile(file);
  std::vector<std::string> keys = tailoringKeys();
  keys.insert(keys.end(), {"report_points", "column", "canvas_column", "handout_url",
                           "feedback_megabytes", "late"});
  table.allowOnly(keys);
  course.reportPoints = table.notNegative("report_points", 0);
  course.column = table.text("column", table.text("canvas_column", ""));
  table.require(course.reportPoints == 0 || assignment.asksForReport, "report_points",
                "no report is asked for, so 'report_points' must be 0");
  if (table.has("feedback_megabytes")) {
    course.feedbackBytes =
        static_cast<std::uint64_t>(std::min(table.positive("feedback_megabytes"), 1e9) * 1e6);
  }
  const std::string url = table.text("handout_url", "");
  table.require(url.empty() || url.starts_with("https://") || url.starts_with("http://"),
                "handout_url", "'handout_url' must start with https:// or http://");
  course.handoutUrl = url.substr(0, url.find('#'));
  course.late = readLatePolicy(table.table("late"));
}

Override readOverride(const TomlTable& table) {
  table.allowOnly({"score", "report", "days_late", "reading", "checks", "adjustments", "comment"});
  const auto given = [&](const std::string& key) {
    return table.has(key) ? std::optional(table.notNegative(key)) : std::nullopt;
  };
  Override decision{given("score"), given("report"), given("days_late")};
  if (table.has("reading")) decision.reading = table.whole("reading", 1, 1000);
  decision.comment = table.text("comment", "");
  const TomlTable checks = table.table("checks");
  for (const std::string& id : checks.keys()) decision.checks[id] = checks.notNegative(id);
  for (const TomlTable& adjustment : table.tables("adjustments")) {
    adjustment.allowOnly({"reason", "points"});
    decision.adjustments.push_back({adjustment.text("reason"), adjustment.number("points")});
  }
  return decision;
}

void readOverrides(const fs::path& file, Course& course) {
  if (!exists(file)) return;
  const TomlTable table = TomlTable::readFile(file);
  table.allowOnly({"student"});
  const TomlTable students = table.table("student");
  for (const std::string& id : students.keys()) {
    course.overrides[id] = readOverride(students.table(id));
    course.overrides[id].place = fmt::format("{}: student {}", file.string(), id);
  }
}

}  // namespace

Course Course::open(const fs::path& folder, const std::string& assignment) {
  if (folder.empty()) return {};
  const Assignment loaded = Assignment::load(assignment);
  const fs::path own = folder / loaded.name;
  for (const fs::path& file : {folder / "course.toml", own / "rubric.toml"}) {
    if (exists(file)) continue;
    throw InputError("{}: no such file; `tumble init {}{}` writes it", file.string(),
                     shellWord(folder),
                     assignment == defaultAssignment ? "" : " --assignment " + assignment);
  }
  const TomlTable table = TomlTable::readFile(folder / "course.toml");
  table.require(table.number("schema") == courseSchema, "schema",
                "this version of Tumble reads schema {}", courseSchema);
  table.allowOnly({"schema", "name", "limits", "gradebook"});
  Course course{own / "rubric.toml", readSeed(folder / seedName), true};
  course.limits = readSubmissionLimits(table.table("limits"));
  course.freeLateDays = table.table("gradebook").notNegative("late_days", 0);
  course.revision = loaded.fixes.size() + 1;
  course.markingFolder = own / "marking";
  readSettings(own / "settings.toml", loaded, course);
  readOverrides(own / "overrides.toml", course);
  return course;
}

std::uint64_t Course::seedFor(const Solution& solution) const {
  if (!seedFollowsCode) return seed;
  return std::stoull(hashOf({std::to_string(seed), solution.hash()}).substr(0, 16), nullptr, 16);
}

LatePolicy latePolicyIn(const fs::path& settings) {
  return exists(settings) ? readLatePolicy(TomlTable::readFile(settings).table("late"))
                          : LatePolicy();
}

std::vector<fs::path> initCourse(const fs::path& folder, const Assignment& assignment) {
  const fs::path templates = sourceFolder() / "grader/classroom/course/templates";
  const fs::path own = folder / assignment.name;
  std::vector<fs::path> written;
  if (create_directories(folder)) permissions(folder, fs::perms::owner_all);
  if (!exists(folder / seedName)) writeSeed(written.emplace_back(folder / seedName));
  const auto supply = [&](const fs::path& from, const fs::path& to) {
    if (!exists(to)) writeFile(written.emplace_back(to), readFile(from / to.filename()));
  };
  supply(templates, folder / "course.toml");
  supply(assignment.graderFolder(), own / "rubric.toml");
  for (const char* name : {"settings.toml", "overrides.toml"}) supply(templates, own / name);
  return written;
}

void requireWithinRubric(const Override& decision, const Rubric& rubric, double reportPoints) {
  const auto requireAtMost = [&](const std::string& what, double points, double most) {
    if (points <= most + 1e-9) return;
    throw InputError("{}: {} is worth at most {}, not {}", decision.place, what, showPoints(most),
                     showPoints(points));
  };
  std::vector<std::string> known;
  for (const RubricItem& item : rubric.items) {
    known.push_back(item.check);
    const auto given = decision.checks.find(item.check);
    if (given != decision.checks.end()) requireAtMost(item.check, given->second, item.points);
  }
  for (const auto& [id, points] : decision.checks) {
    if (std::ranges::count(known, id) > 0) continue;
    throw InputError("{}: the rubric has no check '{}'; the nearest is \"{}\"", decision.place, id,
                     nearestWord(id, known));
  }
  requireAtMost("the report (report_points in settings.toml)", decision.report.value_or(0),
                reportPoints);
  requireAtMost("the score", decision.score.value_or(0), rubric.maximum() + reportPoints);
}

}  // namespace tumble
