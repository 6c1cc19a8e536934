#include "grader/classroom/reports/class_mistakes.hpp"

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {

void ClassMistakes::add(const Result& result) {
  for (const CheckResult& check : result.checks) {
    if (!check.fellShort()) continue;
    Mistake own = !check.findings.empty()
                      ? Mistake{check.task, Likeness::Finding, check.findings[0]}
                  : !check.cause.empty() ? Mistake{check.task, Likeness::Cause, check.cause}
                                         : Mistake{check.task, Likeness::Numbers, check.message};
    own.hint = check.hint;
    Mistake& mistake = mistakes_.try_emplace({own.task, own.likeness, own.text}, own).first->second;
    if (mistake.hint != check.hint) mistake.hint.clear();
    mistake.points += check.maxScore - check.score;
    mistake.checks[students_.size()].push_back(check.id);
  }
  students_.push_back(result.student);
}

/// One slip fails several checks, each in words of its own. So the groups of a task that have just
/// the same students become one: the best explained, and of those the costliest.
std::vector<ClassMistakes::Mistake> ClassMistakes::withoutEchoes() const {
  std::vector<Mistake> each;
  for (const auto& entry : mistakes_) each.push_back(entry.second);
  std::ranges::stable_sort(each, {},
                           [](const Mistake& one) { return std::pair(one.likeness, -one.points); });
  std::vector<Mistake> kept;
  std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> places;
  for (const Mistake& mistake : each) {
    std::vector<std::size_t> students;
    for (const auto& entry : mistake.checks) students.push_back(entry.first);
    const auto [place, isNew] = places.try_emplace({mistake.task, students}, kept.size());
    if (isNew) {
      kept.push_back(mistake);
      continue;
    }
    Mistake& first = kept[place->second];
    first.points += mistake.points;
    for (const auto& [student, checks] : mistake.checks) {
      std::ranges::copy(checks, std::back_inserter(first.checks[student]));
    }
  }
  return kept;
}

std::vector<ClassMistakes::Mistake> ClassMistakes::all() const {
  std::vector<Mistake> mistakes = withoutEchoes();
  std::ranges::stable_sort(mistakes, std::greater(), [](const Mistake& one) {
    return std::pair(one.checks.size(), one.points);
  });
  return mistakes;
}

PageList ClassMistakes::ranked(const Assignment& assignment) const {
  return pageList(all(), [&](const Mistake& mistake) {
    PageList students;
    for (const auto& [place, checks] : mistake.checks) {
      students.push_back(PageFields{{"name", pageText(students_[place].name)},
                                    {"folder", pageLink(students_[place].id)},
                                    {"check", checks.front()}});
    }
    const Task* task = assignment.findTask(mistake.task);
    const bool byNumbers = mistake.likeness == Likeness::Numbers;
    return PageFields{
        {"task", mistake.task},
        {"title", task != nullptr ? task->title : mistake.task},
        {"finding", pageSentence(mistake.likeness == Likeness::Finding ? mistake.text : "")},
        {"cause", pageText(mistake.likeness == Likeness::Cause ? mistake.text : "")},
        {"numbers", pageText(byNumbers ? shortened(trimmed(mistake.text), 600) : "")},
        {"hint", pageText(mistake.hint)},
        {"count", pageCount(static_cast<double>(students.size()), "student")},
        {"points", pageCount(mistake.points, "point")},
        {"students", students}};
  });
}

}  // namespace tumble
