#include "grader/classroom/course/course.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <random>

#include "base/input/input_error.hpp"
#include "base/input/toml_table.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr int courseSchema = 1;
constexpr const char* seedName = "secret-seed";

std::uint64_t readSeed(const fs::path& file) {
  if (access(file.c_str(), R_OK) != 0) {
    throw InputError(fmt::format("{}: {}", file.string(), std::strerror(errno)));
  }
  std::string text = readFile(file);
  text = trimmed(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InputError(file.string() + ":1: this must hold one whole number below 2^64, and no more");
  }
  return seed;
}

/// The file is private from its first moment.
void writeSeed(const fs::path& file) {
  std::random_device device;
  const std::string text = fmt::format("{}\n", std::uint64_t{device()} << 32 | device());
  PendingFile pending(file);
  const Descriptor out(open(pending.path().c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600));
  if (write(out.number(), text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
  }
  pending.commit();
}

SubmissionLimits readSubmissionLimits(const TomlTable& table) {
  SubmissionLimits limits;
  const std::map<std::string, std::uint64_t*> fields{
      {"upload_megabytes", &limits.uploadMegabytes},
      {"expanded_megabytes", &limits.expandedMegabytes},
      {"entries", &limits.entries},
      {"nesting", &limits.nesting},
      {"source_megabytes", &limits.sourceMegabytes}};
  std::vector<std::string> keys;
  for (const auto& [key, field] : fields) {
    keys.push_back(key);
    const double value = table.positive(key, static_cast<double>(*field));
    if (value > 1e9 || value != std::floor(value)) {
      table.fail(key, fmt::format("'{}' must be a whole number up to a billion", key));
    }
    *field = static_cast<std::uint64_t>(value);
  }
  table.allowOnly(keys);
  return limits;
}

double readPercent(const TomlTable& table, const std::string& key, double fallback) {
  const double value = table.notNegative(key, fallback);
  if (value > 100) table.fail(key, fmt::format("'{}' must be from 0 to 100, not {}", key, value));
  return value;
}

LatePolicy readLatePolicy(const TomlTable& table) {
  table.allowOnly({"deadline", "percent_per_day", "max_percent", "grace_minutes"});
  const LatePolicy policy{
      readClockTime(trimmed(table.text("deadline", ""))), readPercent(table, "percent_per_day", 0),
      readPercent(table, "max_percent", 100), table.notNegative("grace_minutes", 0)};
  if (table.has("deadline") && !policy.deadline) {
    table.fail("deadline", "'deadline' must be a real date and time, like \"2026-03-01 23:59\"");
  }
  return policy;
}

void readSettings(const fs::path& file, Course& course) {
  if (!exists(file)) return;
  const TomlTable table = TomlTable::readFile(file);
  table.allowOnly({"report_points", "canvas_column", "late"});
  course.reportPoints = table.notNegative("report_points", 0);
  course.canvasColumn = table.text("canvas_column", "");
  course.late = readLatePolicy(table.table("late"));
}

}  // namespace

Course Course::open(const fs::path& folder, const std::string& assignment) {
  if (folder.empty()) return {};
  const fs::path own = folder / Assignment::load(assignment).name;
  for (const fs::path& file : {folder / "course.toml", own / "rubric.toml"}) {
    if (exists(file)) continue;
    throw InputError(fmt::format(
        "{}: no such file; `tumble init {}{}` writes it", file.string(), shellWord(folder),
        assignment == defaultAssignment ? "" : " --assignment " + assignment));
  }
  const TomlTable table = TomlTable::readFile(folder / "course.toml");
  if (table.number("schema") != courseSchema) {
    table.fail("schema", fmt::format("this version of Tumble reads schema {}", courseSchema));
  }
  table.allowOnly({"schema", "limits"});
  Course course{own / "rubric.toml", readSeed(folder / seedName), true};
  course.limits = readSubmissionLimits(table.table("limits"));
  readSettings(own / "settings.toml", course);
  course.overrides = readOverrides(own / "overrides.toml");
  return course;
}

std::vector<fs::path> initCourse(const fs::path& folder, const Assignment& assignment) {
  const fs::path templates = sourceFolder() / "grader/classroom/course/templates";
  const fs::path own = folder / assignment.name;
  std::vector<fs::path> written;
  if (create_directories(folder)) permissions(folder, fs::perms::owner_all);
  if (!exists(folder / seedName)) writeSeed(written.emplace_back(folder / seedName));
  for (const auto& [from, to] : std::vector<std::pair<fs::path, fs::path>>{
           {templates / "course.toml", folder / "course.toml"},
           {assignment.graderFolder() / "rubric.toml", own / "rubric.toml"},
           {templates / "settings.toml", own / "settings.toml"},
           {templates / "overrides.toml", own / "overrides.toml"}}) {
    if (!exists(to)) writeFile(written.emplace_back(to), readFile(from));
  }
  return written;
}

}  // namespace tumble
