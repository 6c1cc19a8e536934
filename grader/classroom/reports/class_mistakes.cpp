#include "grader/classroom/reports/class_mistakes.hpp"

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {

void ClassMistakes::add(const Result& result) {
  for (const CheckResult& check : result.checks) {
    if (!check.fellShort()) continue;
    const Key key = !check.findings.empty() ? Key{check.task, Likeness::Finding, check.findings[0]}
                    : !check.cause.empty()  ? Key{check.task, Likeness::Cause, check.cause}
                                            : Key{check.task, Likeness::Numbers, check.message};
    Group& group = groups_.try_emplace(key, Group{check.hint}).first->second;
    if (group.hint != check.hint) group.hint.clear();
    group.points += check.maxScore - check.score;
    group.checks.try_emplace(students_.size(), check.id);
  }
  students_.push_back(result.student);
}

/// One slip fails several checks, each in words of its own. So the groups of a task that have just
/// the same students become one: the best explained, and of those the costliest.
std::vector<std::pair<ClassMistakes::Key, ClassMistakes::Group>> ClassMistakes::withoutEchoes()
    const {
  std::vector<std::pair<Key, Group>> kept;
  std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> places;
  std::vector<std::pair<Key, Group>> all(groups_.begin(), groups_.end());
  std::ranges::stable_sort(all, {}, [](const auto& entry) {
    return std::pair(entry.first.likeness, -entry.second.points);
  });
  for (const auto& [key, group] : all) {
    std::vector<std::size_t> students;
    for (const auto& entry : group.checks) students.push_back(entry.first);
    const auto [place, isNew] = places.try_emplace({key.task, students}, kept.size());
    if (isNew) {
      kept.emplace_back(key, group);
    } else {
      kept[place->second].second.points += group.points;
    }
  }
  return kept;
}

PageList ClassMistakes::ranked(const Assignment& assignment) const {
  std::vector<std::pair<Key, Group>> groups = withoutEchoes();
  std::ranges::stable_sort(groups, std::greater(), [](const auto& entry) {
    return std::pair(entry.second.checks.size(), entry.second.points);
  });
  return pageList(groups, [&](const std::pair<Key, Group>& entry) {
    const auto& [key, group] = entry;
    PageList students;
    for (const auto& [place, check] : group.checks) {
      students.push_back(PageFields{{"name", pageText(students_[place].name)},
                                    {"folder", pageLink(students_[place].id)},
                                    {"check", check}});
    }
    const Task* task = assignment.findTask(key.task);
    const bool byNumbers = key.likeness == Likeness::Numbers;
    return PageFields{{"task", key.task},
                      {"title", task != nullptr ? task->title : key.task},
                      {"finding", pageSentence(key.likeness == Likeness::Finding ? key.text : "")},
                      {"cause", pageText(key.likeness == Likeness::Cause ? key.text : "")},
                      {"numbers", pageText(byNumbers ? shortened(trimmed(key.text), 600) : "")},
                      {"hint", pageText(group.hint)},
                      {"count", pageCount(static_cast<double>(students.size()), "student")},
                      {"points", pageCount(group.points, "point")},
                      {"students", students}};
  });
}

}  // namespace tumble
