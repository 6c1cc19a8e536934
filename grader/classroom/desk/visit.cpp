#include "grader/classroom/desk/visit.hpp"

#include "grader/classroom/marking/wording.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/system/text.hpp"

namespace tumble {

Reply DeskVisit::who(const Candidate& one) const {
  const std::string alias = one.handle.substr(0, 6);
  return {{"handle", one.handle},
          {"id", hidesNames ? alias : one.id()},
          {"name", hidesNames ? "Student " + alias : one.submission.student.name}};
}

std::string DeskVisit::masked(const std::string& text, const Candidate& one) const {
  if (!hidesNames) return text;
  std::string result = text;
  for (const std::string& word : split(one.submission.student.name + " " + one.id(), ' ')) {
    if (word.size() < 3) continue;
    for (std::size_t at = 0; (at = lowerCase(result).find(lowerCase(word), at)) != result.npos;) {
      result.replace(at++, word.size(), "*");
    }
  }
  return result;
}

Reply DeskVisit::entryFor(const Decision& decision) const {
  Reply entry{{"id", decision.id},
              {"when", decision.when},
              {"marker", decision.marker},
              {"words", decisionInWords(decision, book)},
              {"undone", book.isUndone(decision)},
              {"student", nullptr}};
  const Decision* target = decision.kind == "undo" ? book.find(decision.key) : nullptr;
  if (target != nullptr && target->number < decision.number)
    entry["student"] = entryFor(*target)["student"];
  if (decision.students.size() > 1) {
    entry["words"] = decisionInWords(decision, book) + ", to " +
                     pageCount(static_cast<double>(decision.students.size()), "student");
  } else if (!decision.students.empty()) {
    if (const Candidate* one = graded.withId(decision.students[0].id)) entry["student"] = who(*one);
  }
  return entry;
}

Reply numberOrNull(const std::optional<double>& number) {
  return number ? Reply(*number) : Reply();
}

}  // namespace tumble
