#include "grader/authoring/kit/handout.hpp"

#include <fmt/core.h>

#include "base/input/input_error.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

bool belongsTo(const RubricItem& item, const std::string& id) {
  return (item.check + ".").starts_with(id + ".");
}

double rubricValue(const std::string& tag, const Rubric& rubric) {
  if (tag == "cap") return rubric.cap;
  if (tag == "check_cpu_seconds") return rubric.checkCpuSeconds;
  if (tag == "motion_cpu_seconds") return rubric.motionCpuSeconds;
  double points = 0;
  for (const RubricItem& item : rubric.items) points += belongsTo(item, tag) ? item.points : 0;
  return points;
}

std::string withTaggedNumbers(std::string text, const Rubric& rubric) {
  for (std::size_t open = 0; (open = text.find("<!--")) != std::string::npos;) {
    const std::size_t close = text.find("-->", open);
    const std::size_t number = text.find_last_not_of("0123456789.", open - 1) + 1;
    if (close == std::string::npos) break;
    const std::string tag = text.substr(open + 4, close - open - 4);
    // Any other comment is the author's own, and is dropped.
    const bool isTag = number < open && !contains(tag, " ");
    const std::size_t start = isTag ? number : open;
    text.replace(start, close + 3 - start, isTag ? showPoints(rubricValue(tag, rubric)) : "");
  }
  return text;
}

std::string taskSummary(const Task& task, const Rubric& rubric) {
  std::vector<std::string> checks;
  for (const RubricItem& item : rubric.items) {
    if (!belongsTo(item, task.id)) continue;
    checks.push_back(fmt::format("`{}` {}{}", item.check.substr(task.id.size() + 1),
                                 showPoints(item.points), item.hidden ? " (hidden)" : ""));
  }
  const double points = rubricValue(task.id, rubric);
  return fmt::format("> **{} point{}**{}. Checks: {}.\n", showPoints(points),
                     points == 1 ? "" : "s",
                     task.isDemonstration() ? "" : fmt::format(", in `{}`", task.file),
                     checks.empty() ? "none" : join(checks, ", "));
}

}  // namespace

std::string handoutWithPoints(const std::string& markdown, const Assignment& assignment,
                              const Rubric& rubric) {
  std::string text = withTaggedNumbers(markdown, rubric);
  for (const Task& task : assignment.tasks) {
    const std::string titled = fmt::format("### {} {}: `{}`", task.section, task.title, task.id);
    const std::string heading = contains(text, titled) ? titled : fmt::format("### {} `{}`", task.section, task.id);
    const std::size_t at = text.find(heading + "\n");
    if (at == std::string::npos) {
      throw InputError(
          fmt::format("docs/handouts/{}.md: there is no heading '{}'", assignment.name, heading));
    }
    text.replace(at, heading.size() + 1, titled + "\n\n" + taskSummary(task, rubric));
  }
  return text;
}

}  // namespace tumble
