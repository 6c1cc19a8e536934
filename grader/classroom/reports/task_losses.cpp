#include "grader/classroom/reports/task_losses.hpp"

#include <algorithm>

namespace tumble {
namespace {

struct WayToLose {
  const char* words;
  const char* style;
  bool (*fits)(const CheckResult&);
};

constexpr std::array<WayToLose, 3> waysToLose{{
    {"failed", "poor", [](const CheckResult& check) { return check.fellShort(); }},
    {"waiting", "fair",
     [](const CheckResult& check) { return check.status == CheckStatus::Blocked; }},
    {"does not compile", "unbuilt", [](const CheckResult& check) { return check.uncompiled; }},
}};

}  // namespace

void TaskLosses::add(const Result& result) {
  for (std::size_t way = 0; way < waysToLose.size(); ++way) {
    std::set<std::string> tasks;
    for (const CheckResult& check : result.checks) {
      if (!waysToLose.at(way).fits(check) || check.score >= check.maxScore) continue;
      Loss& loss = byTask_[check.task].at(way);
      loss.points += check.maxScore - check.score;
      if (tasks.insert(check.task).second) ++loss.students;
    }
  }
}

PageList TaskLosses::ranked(const Assignment& assignment) const {
  std::multimap<double, const Task*, std::greater<>> tasks;
  for (const Task& task : assignment.tasks) {
    if (!byTask_.contains(task.id)) continue;
    double total = 0;
    for (const Loss& loss : byTask_.at(task.id)) total += loss.points;
    tasks.emplace(total, &task);
  }
  PageList list;
  for (const auto& [total, task] : tasks) {
    PageList ways;
    for (std::size_t way = 0; way < waysToLose.size(); ++way) {
      const Loss& loss = byTask_.at(task->id).at(way);
      if (loss.students == 0) continue;
      ways.push_back(PageFields{{"words", waysToLose.at(way).words},
                                {"style", waysToLose.at(way).style},
                                {"points", showPoints(loss.points)},
                                {"count", pageCount(loss.students, "student")},
                                {"share", pageShare(loss.points, tasks.begin()->first)}});
    }
    list.push_back(PageFields{
        {"task", task->id}, {"title", task->title}, {"total", showPoints(total)}, {"ways", ways}});
  }
  return list;
}

}  // namespace tumble
