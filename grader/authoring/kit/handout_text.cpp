#include "grader/authoring/kit/handout_text.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "base/input/encoding.hpp"
#include "base/input/input_error.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

bool belongsTo(const RubricItem& item, const std::string& id) {
  return (item.check + ".").starts_with(id + ".");
}

double rubricValue(const std::string& tag, const Rubric& rubric) {
  if (tag == "cap") return rubric.maximum();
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

/// What a mark such as `<!--with report-->` asks about.
bool courseHas(const std::string& thing, const Assignment& assignment) {
  if (thing == "report") return assignment.asksForReport;
  if (thing == "videos") return assignment.asksForVideos;
  if (thing == "making-up") return assignment.extensionsMakeUp;
  return assignment.sets(thing);
}

bool isLineLeftOut(const std::string& line, const Assignment& assignment) {
  for (std::size_t at = 0; (at = line.find("<!--", at)) != std::string::npos; at += 4) {
    const std::vector<std::string> words =
        split(line.substr(at + 4, line.find("-->", at) - at - 4), ' ');
    if (words.size() == 1 && line.starts_with('|') && !assignment.sets(words[0])) return true;
    if (words.size() == 2 && words[0] == "with" && !courseHas(words[1], assignment)) return true;
  }
  return false;
}

/// A section goes with its last task. One that stays keeps its number, which stubs refer to.
std::string withoutLeftOut(const std::string& markdown, const Assignment& assignment) {
  std::vector<std::string> kept;
  std::size_t section = 0;  // where the present one starts
  bool keptTask = false, lostTask = false, inLostTask = false;
  for (const std::string& line : split(markdown + "\n## ", '\n')) {
    if (line.starts_with("## ")) {
      if (lostTask && !keptTask) kept.resize(section);
      section = kept.size();
      keptTask = lostTask = inLostTask = false;
    } else if (line.starts_with("### ")) {
      const auto isNamed = [&](const Task& task) { return line.ends_with("`" + task.id + "`"); };
      const auto task = std::ranges::find_if(assignment.tasks, isNamed);
      inLostTask = task != assignment.tasks.end() && !assignment.sets(task->id);
      lostTask |= inLostTask;
      keptTask |= task != assignment.tasks.end() && !inLostTask;
    }
    if (!inLostTask && !isLineLeftOut(line, assignment)) kept.push_back(line);
  }
  kept.pop_back();
  return trimmed(join(kept, "\n")) + "\n";
}

std::string lateRule(const LatePolicy& late) {
  std::string rule = fmt::format("Late work loses {}% of its score for each day that has begun",
                                 showPoints(late.percentPerDay));
  if (late.maxPercent < 100) rule += fmt::format(", up to {}%", showPoints(late.maxPercent));
  if (late.graceMinutes > 0)
    rule += ". The days are counted from " + pageCount(late.graceMinutes, "minute") +
            " after the deadline";
  return rule + ".";
}

std::vector<std::string> courseRules(const Assignment& assignment, const Rubric& rubric,
                                     const Course& course) {
  std::vector<std::string> rules;
  if (course.late.deadline) {
    rules.push_back(fmt::format("The deadline is {:%A %Y-%m-%d at %H:%M}.",
                                fmt::gmtime(static_cast<std::time_t>(*course.late.deadline))));
  }
  if (course.late.percentPerDay > 0) rules.push_back(lateRule(course.late));
  if (course.late.percentPerDay > 0 && course.freeLateDays > 0) {
    rules.push_back(fmt::format("Over the whole term, {} of lateness will be forgiven.",
                                pageCount(course.freeLateDays, "day")));
  }
  if (course.reportPoints > 0) {
    rules.push_back(
        fmt::format("The report is worth {} on top of the checks, so the whole is out of {}.",
                    pageCount(course.reportPoints, "point"),
                    showPoints(rubric.maximum() + course.reportPoints)));
  }
  if (!rubric.firmParts.empty()) {
    double room = rubric.maximum();
    for (const std::string& part : rubric.firmParts) room -= rubricValue(part, rubric);
    rules.push_back(
        fmt::format("Extensions do not make up for points that you lose in `{}`. Together they "
                    "count for at most {}.",
                    join(rubric.firmParts, "` and `"), showPoints(std::max(room, 0.0))));
  }
  for (const RequiredVideo& video : assignment.videos) {
    if (!video.isCourses || !assignment.sets(video.part) || !assignment.asksForVideos) continue;
    rules.push_back(
        fmt::format("With `{}`, you also hand in the video `{}`.", video.part, video.scene));
  }
  if (!assignment.asksForReport) rules.emplace_back("You hand in no report.");
  if (!assignment.asksForVideos) rules.emplace_back("You hand in no videos.");
  for (std::size_t i = 0; i < assignment.fixes.size(); ++i) {
    rules.push_back(fmt::format("Revision {} of the kit: {}", i + 2,
                                withReplaced(trimmed(assignment.fixes[i]), "\n", " ")));
  }
  return rules;
}

std::string courseSection(const Assignment& assignment, const Rubric& rubric,
                          const Course& course) {
  std::string text;
  for (const std::string& rule : courseRules(assignment, rubric, course))
    text += "- " + rule + "\n";
  const fs::path own = assignment.courseFolder / "handout.md";
  if (!assignment.courseFolder.empty() && exists(own)) {
    text += "\n" + trimmed(withReplaced(inUtf8(readFile(own), "CP1252"), "\r\n", "\n")) + "\n";
  }
  return text.empty() ? "" : "\n## In this course\n\n" + text;
}

}  // namespace

std::string courseHandout(const std::string& markdown, const Assignment& assignment,
                          const Rubric& rubric, const Course& course) {
  std::string text = withoutLeftOut(markdown, assignment);
  if (!assignment.asksForReport) text = withReplaced(text, " --report report.pdf", "");
  text.insert(std::min(text.find("\n## "), text.size()), courseSection(assignment, rubric, course));
  if (!assignment.courseName.empty() && text.starts_with("# ")) {
    text.insert(2, withReplaced(assignment.courseName, "\n", " ") + ": ");
  }
  text = withTaggedNumbers(text, rubric);
  for (const Task& task : assignment.tasks) {
    if (!assignment.sets(task.id)) continue;
    const std::string titled = fmt::format("### {} {}: `{}`", task.section, task.title, task.id);
    const std::string heading =
        contains(text, titled) ? titled : fmt::format("### {} `{}`", task.section, task.id);
    const std::size_t at = text.find(heading + "\n");
    if (at == std::string::npos) {
      throw InputError("docs/handouts/{}.md: there is no heading '{}'", assignment.name, heading);
    }
    text.replace(at, heading.size() + 1, titled + "\n\n" + taskSummary(task, rubric));
  }
  return text;
}

}  // namespace tumble
