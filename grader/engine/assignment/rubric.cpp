#include "grader/engine/assignment/rubric.hpp"

#include <algorithm>
#include <cmath>

#include "base/input/nearest_word.hpp"
#include "base/input/toml_table.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"

namespace tumble {
namespace {

int readLimit(const TomlTable& table, const std::string& key, double fallback, double least = 1) {
  const double value = table.positive(key, fallback);
  table.require(value >= least && value <= 1e6 && value == std::floor(value), key,
                "'{}' must be a whole number from {} to a million", key, least);
  return static_cast<int>(value);
}

void readItems(const TomlTable& table, bool hidden, const Assignment& assignment,
               const std::vector<std::string>& known, Rubric& rubric) {
  // A student's kit has no hidden checks, and knows them only by their tasks.
  const bool inKit = !exists(assignment.graderFolder() / "hidden");
  for (const std::string& id : table.keys()) {
    table.require(
        std::ranges::count(assignment.unasked, partOf(id)) == 0, id,
        "this course has not asked for '{0}'; put add_parts = [\"{0}\"] in its settings.toml",
        partOf(id));
    if (!assignment.sets(id)) continue;
    const std::string task = id.substr(0, id.rfind('.'));
    const bool isWritten = std::ranges::count(known, checkKey(id), checkKey) > 0;
    if (!isWritten && !(hidden && inKit && assignment.findTask(task) != nullptr)) {
      table.fail(id, fmt::format("unknown check '{}'; the nearest is \"{}\", in quotes", id,
                                 nearestWord(id, known)));
    }
    table.require(
        assignment.findTask(task) != nullptr, id,
        "'{}' is no task of hooks.hpp or assignment.toml; a check's id is part.task.check", task);
    if (const RubricItem* twin = rubric.find(id)) {
      table.require(twin->hidden == hidden, id, "'{}' is listed as both visible and hidden", id);
      table.fail(id, fmt::format("'{}' and '{}' are one check", id, twin->check));
    }
    rubric.items.push_back({id, table.notNegative(id), hidden});
  }
}

}  // namespace

const RubricItem* Rubric::find(const std::string& id) const {
  const auto keyOf = [](const RubricItem& item) { return checkKey(item.check); };
  const auto found = std::ranges::find(items, checkKey(id), keyOf);
  return found == items.end() ? nullptr : &*found;
}

double Rubric::maximum() const {
  double possible = 0;
  for (const RubricItem& item : items) possible += item.points;
  return std::round(std::min(possible, cap) * 1e6) / 1e6;
}

Rubric Rubric::read(const std::filesystem::path& file, const Assignment& assignment,
                    const std::vector<std::string>& knownChecks) {
  const TomlTable table = TomlTable::readFile(file);
  table.allowOnly({"cap", "limits", "visible", "hidden"});
  Rubric rubric;
  rubric.hash = hashOf({readFile(file)});
  rubric.cap = table.positive("cap", rubric.cap);
  for (const Part& part : assignment.parts) {
    if (part.required && !assignment.extensionsMakeUp) rubric.firmParts.push_back(part.id);
  }

  const TomlTable limits = table.table("limits");
  limits.allowOnly({"check_cpu_seconds", "motion_cpu_seconds", "video_cpu_seconds", "megabytes"});
  rubric.checkCpuSeconds = readLimit(limits, "check_cpu_seconds", 2);
  rubric.motionCpuSeconds = readLimit(limits, "motion_cpu_seconds", 20);
  rubric.videoCpuSeconds = readLimit(limits, "video_cpu_seconds", 180);
  rubric.megabytes = readLimit(limits, "megabytes", 512, 64);

  readItems(table.table("visible"), false, assignment, knownChecks, rubric);
  readItems(table.table("hidden"), true, assignment, knownChecks, rubric);
  // A part on request brings its own rows, unless the course has written some.
  for (const std::string& part : assignment.added) {
    const auto isIn = [&](const RubricItem& item) { return partOf(item.check) == part; };
    if (std::ranges::any_of(rubric.items, isIn)) continue;
    const fs::path rows = assignment.graderFolder() / fmt::format("rubric-{}.toml", part);
    const TomlTable own = TomlTable::readFile(rows);
    own.allowOnly({"visible", "hidden"});
    readItems(own.table("visible"), false, assignment, knownChecks, rubric);
    readItems(own.table("hidden"), true, assignment, knownChecks, rubric);
    rubric.hash = hashOf({rubric.hash, readFile(rows)});
  }
  if (rubric.items.empty()) table.fail("visible", "the rubric lists no check");
  const auto taskOf = [&](const RubricItem& item) { return &assignment.taskOf(item.check); };
  std::ranges::stable_sort(rubric.items, {}, taskOf);
  return rubric;
}

}  // namespace tumble
