#include "grader/classroom/desk/class_views.hpp"

#include <algorithm>
#include <numeric>

#include "grader/classroom/grading/score_changes.hpp"
#include "grader/classroom/marking/ruling.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

Reply memberView(const SharedMistake& mistake, const Candidate& one,
                 const std::vector<std::string>& checks, const DeskVisit& visit) {
  double lost = 0;
  for (const std::string& id : checks) lost += visit.graded.rubric.find(id)->points;
  const Decision* last = visit.book.latest(one.id(), "group", mistake.key);
  const bool out = last != nullptr && last->off;
  return {{"student", visit.who(one)},
          {"lost", lost},
          {"takenOutBy", out ? last->id : ""},
          {"percent", last != nullptr && !out ? numberOrNull(last->points) : Reply()},
          {"comment", last != nullptr ? last->text : ""}};
}

Reply progressOf(const std::string& section, const DeskVisit& visit) {
  const GradedClass& graded = visit.graded;
  std::map<std::string, std::vector<double>> pointsByMarker;
  std::map<std::string, int> leftByOwner;
  int done = 0, left = 0;
  for (const Candidate& one : graded.candidates) {
    if (const auto mark = sectionMark(one.id(), section, graded.course, visit.book)) {
      pointsByMarker[mark->marker].push_back(mark->points);
      ++done;
    } else if (awaitsMarker(one, section, graded, visit.book)) {
      ++leftByOwner[ownerOf(one, section, graded, visit.book)];
      ++left;
    }
  }
  for (const std::string& name : markersIn(visit.book)) pointsByMarker[name];
  Reply markers = Reply::array();
  for (const auto& [name, points] : pointsByMarker) {
    const double sum = std::accumulate(points.begin(), points.end(), 0.0);
    markers.push_back(
        {{"name", name},
         {"done", points.size()},
         {"left", leftByOwner[name]},
         {"mean", points.empty() ? Reply() : Reply(sum / static_cast<double>(points.size()))}});
  }
  const Decision* split = visit.book.inForce(wholeClass, "split", section);
  return {{"section", section},
          {"done", done},
          {"left", left},
          {"markers", markers},
          {"split", split != nullptr ? split->markers : std::vector<std::string>()}};
}

void addRequests(const Candidate& one, const DeskVisit& visit, std::vector<Reply>& requests) {
  for (const Decision* request : visit.book.standing(one.id(), "request")) {
    const Decision* answer = visit.book.inForce(one.id(), "answer", request->key);
    requests.push_back({{"student", visit.who(one)},
                        {"key", request->key},
                        {"when", request->when},
                        {"text", request->text},
                        {"answer", answer != nullptr ? answer->text : ""},
                        {"answeredBy", answer != nullptr ? answer->marker : ""}});
  }
}

}  // namespace

Reply deskView(const DeskVisit& visit) {
  const GradedClass& graded = visit.graded;
  std::vector<std::string> warnings = graded.roster.warnings;
  // They may name students.
  if (visit.hidesNames && visit.marker != instructorName) warnings.clear();
  if (!graded.roster.isWhole) {
    warnings.emplace_back(
        "An earlier Tumble made these results. Run `tumble grade` again before you mark: until "
        "then there is no source, no lateness and no release.");
  }
  // A marker who has been given one section starts there.
  std::string section = sections[0];
  const Decision* split = visit.book.inForce(wholeClass, "split", section);
  if (split != nullptr && std::ranges::count(split->markers, visit.marker) == 0) {
    section = sections[1];
  }
  return {{"marker", visit.marker},
          {"isInstructor", visit.marker == instructorName},
          {"title", graded.assignment.fullTitle()},
          {"reportPoints", graded.course.reportPoints},
          {"hidesNames", visit.hidesNames},
          {"section", section},
          {"warnings", warnings}};
}

Reply studentsView(const DeskVisit& visit) {
  std::vector<Reply> rows;
  for (const Candidate& one : visit.graded.candidates) {
    const Result mark = visit.graded.markOf(one, one.found, visit.book);
    Reply& row = rows.emplace_back(Reply{{"student", visit.who(one)},
                                         {"score", numberOrNull(mark.score)},
                                         {"provisional", mark.provisional}});
    for (const std::string section : sections) {
      const auto part = sectionMark(one.id(), section, visit.graded.course, visit.book);
      row[section] = part ? fmt::format("{} ({})", showPoints(part->points), part->marker)
                     : awaitsMarker(one, section, visit.graded, visit.book) ? "unmarked"
                                                                            : "";
    }
  }
  // The order of the ids would give names away.
  const auto handleOf = [](const Reply& row) -> std::string { return row["student"]["handle"]; };
  if (visit.hidesNames) std::ranges::sort(rows, {}, handleOf);
  return {{"rows", rows}};
}

Reply mistakesView(const DeskVisit& visit) {
  Reply groups = Reply::array();
  for (const SharedMistake& mistake : visit.graded.mistakes) {
    Reply members = Reply::array();
    for (const auto& [place, checks] : mistake.checks) {
      members.push_back(memberView(mistake, visit.graded.candidates[place], checks, visit));
    }
    const Task* task = visit.graded.assignment.findTask(mistake.task);
    const bool byCause = mistake.likeness == ClassMistakes::Likeness::Cause;
    groups.push_back({{"key", mistake.key},
                      {"task", mistake.task},
                      {"title", task != nullptr ? task->title : mistake.task},
                      {"text", byCause ? "" : shortened(trimmed(mistake.text), 600)},
                      {"hint", mistake.hint},
                      {"members", members}});
  }
  return {{"groups", groups}};
}

Reply teamView(const DeskVisit& visit) {
  Reply progress = Reply::array();
  for (const char* section : sections) progress.push_back(progressOf(section, visit));
  return {{"markers", markersIn(visit.book)}, {"progress", progress}};
}

Reply releaseView(const DeskVisit& visit) {
  const GradedClass& graded = visit.graded;
  std::vector<Reply> requests, changes;
  int held = 0, unmarkedVideos = 0;
  for (const Candidate& one : graded.candidates) {
    const Result mark = graded.markOf(one, one.found, visit.book);
    held += !mark.score || mark.provisional ? 1 : 0;
    unmarkedVideos += awaitsMarker(one, "videos", graded, visit.book) ? 1 : 0;
    addRequests(one, visit, requests);
    std::vector<ScoreChange> log = changesOf(graded.folder, one.id());
    std::ranges::reverse(log);
    for (const ScoreChange& change : log) {
      changes.push_back({{"student", visit.who(one)},
                         {"when", change.when},
                         {"before", change.before},
                         {"after", change.after},
                         {"reason", visit.masked(change.reason, one)}});
    }
  }
  const auto whenOf = [](const Reply& row) -> std::string { return row["when"]; };
  for (auto* rows : {&requests, &changes}) std::ranges::stable_sort(*rows, std::greater(), whenOf);
  return {{"students", graded.candidates.size()},
          {"held", held},
          {"unmarkedVideos", unmarkedVideos},
          {"isCurrent", graded.folder.holdsDecisions(visit.book.all().size())},
          {"requests", requests},
          {"changes", changes}};
}

Reply historyView(const DeskVisit& visit, std::uint64_t before) {
  constexpr std::size_t pageSize = 200;
  Reply view{{"entries", Reply::array()}, {"older", nullptr}};
  for (auto each = visit.book.all().rbegin(); each != visit.book.all().rend(); ++each) {
    if (before > 0 && each->number >= before) continue;
    if (view["entries"].size() == pageSize) {
      view["older"] = each->number + 1;
      break;
    }
    view["entries"].push_back(visit.entryFor(*each));
  }
  return view;
}

}  // namespace tumble
