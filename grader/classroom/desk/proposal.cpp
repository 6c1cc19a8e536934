#include "grader/classroom/desk/proposal.hpp"

#include <algorithm>
#include <random>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/score_changes.hpp"
#include "grader/classroom/grading/stored_source.hpp"
#include "grader/classroom/marking/ruling.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxTextBytes = 10'000;
constexpr std::size_t maxNameBytes = 60;

Subject subjectFor(const Candidate& one, const std::vector<std::string>& checks = {}) {
  return {one.id(), one.found.provenance.submissionHash, one.found.provenance.reportHash, checks};
}

void requireAtMost(const Decision& decision, const std::string& what, double most) {
  if (decision.points.value_or(0) <= most + 1e-9) return;
  throw InputError("{} is worth at most {}", what, showPoints(most));
}

void requireNewMarker(const std::string& name, const Markbook& book) {
  if (name.empty() || name.size() > maxNameBytes || name != trimmed(printable(name)) ||
      contains(name, "\n")) {
    throw InputError("a marker's name takes one line of up to {} bytes", maxNameBytes);
  }
  for (const std::string& other : markersIn(book)) {
    if (markerFileName(other) == markerFileName(name)) {
      throw InputError("there is already a marker called {}", other);
    }
  }
}

/// It goes to all of the group who have not been taken out.
void addGroup(Decision& decision, const DeskVisit& visit) {
  const GradedClass& graded = visit.graded;
  const auto mistake = std::ranges::find(graded.mistakes, decision.key, &SharedMistake::key);
  if (mistake == graded.mistakes.end()) throw InputError("the class has no such mistake now");
  decision.section = mistake->task;
  decision.students.clear();
  for (const auto& [place, checks] : mistake->checks) {
    const Candidate& member = graded.candidates[place];
    const Decision* last = visit.book.latest(member.id(), "group", decision.key);
    if (last == nullptr || !last->off) decision.students.push_back(subjectFor(member, checks));
  }
  if (decision.students.empty()) throw InputError("everyone has been taken out of this group");
}

void addPlace(Decision& comment, const Candidate& one, const GradedClass& graded) {
  if (comment.seconds) {
    comment.file = fileOfToken(one.found, comment.file);
    return;
  }
  FileTree source = storedSource(graded.folder, one.id());
  const std::vector<std::string> lines = sourceLines(source[comment.file]);
  if (comment.line < 1 || comment.line > lines.size()) {
    throw InputError("the student's code has no such line");
  }
  comment.quote = shortened(lines[comment.line - 1], 300);
}

/// It would be saved, and change nothing.
void refuseUnderFinalScore(const Decision& decision, const Candidate& one, const DeskVisit& visit) {
  const auto written = visit.graded.course.overrides.find(one.id());
  const bool isWritten = written != visit.graded.course.overrides.end() && written->second.score;
  const bool movesScore = decision.kind == "apply" || (decision.points && decision.kind != "score");
  if (!movesScore || decision.kind == "group" ||
      (!isWritten && visit.book.inForce(one.id(), "score") == nullptr))
    return;
  throw InputError(
      "this student has a final score, which nothing else moves; change or remove that");
}

void checkForStudent(Decision& decision, const Candidate& one, const DeskVisit& visit) {
  const GradedClass& graded = visit.graded;
  const std::string& kind = decision.kind;
  refuseUnderFinalScore(decision, one, visit);
  if (kind == "score")
    requireAtMost(decision, "the score", fullMarks(graded.rubric, graded.course));
  if (kind == "check") {
    const RubricItem* item = graded.rubric.find(decision.key);
    if (item == nullptr) throw InputError("the rubric has no such check");
    decision.key = item->check;
    requireAtMost(decision, item->check, item->points);
  }
  if (kind == "reading" && decision.points > 1) {
    const auto index = static_cast<std::size_t>(decision.points.value_or(0)) - 2;
    if (index >= one.found.readings.size() || !one.found.readings[index].tried) {
      throw InputError("the hand-in has no such reading");
    }
  }
  if (kind == "apply" && visit.book.inForce(wholeClass, "item", decision.key) == nullptr) {
    throw InputError("the rubric has no such item now");
  }
  if (kind == "answer" && visit.book.inForce(one.id(), "request", decision.key) == nullptr) {
    throw InputError("the student has no such request");
  }
  if (kind == "comment" && !decision.file.empty()) addPlace(decision, one, graded);
}

void checkForClass(const Decision& decision, const DeskVisit& visit) {
  if (decision.kind == "member" && !decision.off) requireNewMarker(decision.key, visit.book);
  for (const std::string& name : decision.markers) {
    if (std::ranges::count(markersIn(visit.book), name) > 0) continue;
    throw InputError("{} is not a marker", shortened(name, maxNameBytes));
  }
  if (decision.kind != "undo") return;
  const Decision* target = visit.book.find(decision.key);
  if (target == nullptr) throw InputError("there is no such decision");
  if (visit.book.isUndone(*target)) throw InputError("that has already been undone");
}

bool takesInstructor(const Decision& decision, const Markbook& book) {
  const Decision* target = decision.kind == "undo" ? book.find(decision.key) : nullptr;
  if (target != nullptr && (decision.number == 0 || target->number < decision.number)) {
    return takesInstructor(*target, book);
  }
  return DecisionKind::named(decision.kind).is(DecisionKind::ByInstructor);
}

}  // namespace

std::string randomName() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

Decision checkedDecision(Decision asked, const Candidate* one, const DeskVisit& visit) {
  Decision decision = std::move(asked);
  decision.id = randomName().substr(0, 16);
  decision.number = 0;
  decision.when = timeNow();
  decision.marker = visit.marker;
  decision.text = trimmed(decision.text);
  decision.students.clear();
  if (takesInstructor(decision, visit.book) && visit.marker != instructorName) {
    throw Forbidden("only the instructor can do that");
  }
  if (decision.text.size() > maxTextBytes) {
    throw InputError("a text may have at most {} bytes", maxTextBytes);
  }
  const bool isNew = DecisionKind::named(decision.kind).is(DecisionKind::Additive);
  if (isNew && decision.key.empty()) decision.key = decision.id;
  // A student has one of each of these.
  for (const char* single : {"score", "days_late", "reading", "mend", "confirm", "hide_names"}) {
    if (decision.kind == single) decision.key.clear();
  }
  if (one != nullptr) decision.students.push_back(subjectFor(*one));
  if (decision.kind == "group" && !decision.off) addGroup(decision, visit);
  requireComplete(decision);
  one != nullptr && !decision.off ? checkForStudent(decision, *one, visit)
                                  : checkForClass(decision, visit);
  return decision;
}

}  // namespace tumble
