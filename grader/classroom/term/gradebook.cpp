#include "grader/classroom/term/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// The roster's column `also` comes first, then an id, and last a name that is no one else's.
void shareOut(std::size_t place, const TermAssignment& assignment, const ClassList& roster,
              std::vector<TermMark>& marks, std::vector<std::string>& unmatched) {
  std::map<std::size_t, std::set<const TermWork*>> claims;
  bool anyStray = false;
  for (const TermWork& work : assignment.works) {
    const std::string ownKey = assignment.name + ":" + work.student.id;
    const std::vector<std::size_t> told = roster.withKey(ownKey);
    for (const std::size_t row : told) claims[row].insert(&work);
    for (const Student& person : work.people) {
      std::vector<std::size_t> rows = roster.withKey(person.id);
      if (rows.empty()) rows = roster.withName(person.name);
      if (!told.empty() && (work.people.size() == 1 || rows.size() != 1)) continue;
      if (rows.size() == 1) {
        claims[rows[0]].insert(&work);
        continue;
      }
      anyStray = true;
      unmatched.push_back(fmt::format("{} ({}) is {} in the roster", ownKey, person.name,
                                      rows.empty() ? "nobody" : "one of several"));
    }
  }
  for (std::size_t row = 0; row < marks.size(); ++row) {
    TermEntry& entry = marks[row].entries[place];
    const std::set<const TermWork*>& works = claims[row];
    std::string note;
    if (works.size() == 1) {
      entry = {*works.begin(), (*works.begin())->score};
      if (!entry.score) note = "its score is not final";
    } else if (works.size() > 1) {
      note = "several submissions fit this student";
      for (const TermWork* work : works) {
        unmatched.push_back(fmt::format("{}:{} ({}) fits the same student as another",
                                        assignment.name, work->student.id, work->student.name));
      }
    } else if (anyStray) {
      note = "none was found, but one that is unmatched may be theirs";
    } else {
      entry.score = 0;
      note = "nothing was handed in";
    }
    if (!note.empty()) marks[row].notes.push_back(assignment.name + ": " + note);
  }
}

std::string numberCell(const std::optional<double>& number) {
  return number ? showPoints(*number) : "";
}

std::string termLine(const ClassList::Person& person, const TermMark& mark) {
  std::vector<std::string> cells{csvField(person.id), csvField(person.name),
                                 numberCell(mark.percent)};
  for (const TermEntry& entry : mark.entries) {
    const TermWork* work = entry.work;
    cells.insert(
        cells.end(),
        {numberCell(entry.score), work != nullptr ? numberCell(work->report) : "",
         work != nullptr ? showPoints(work->daysLate) : "",
         work != nullptr ? showPoints(entry.daysForgiven) : "", entry.dropped ? "yes" : ""});
  }
  cells.push_back(csvField(join(mark.notes, "; ")));
  return join(cells, ",") + "\n";
}

}  // namespace

ClassList everyoneIn(const std::vector<TermAssignment>& assignments) {
  std::string csv = "id,name\n";
  std::set<std::string> ids, names;
  for (const bool withId : {true, false}) {
    for (const TermAssignment& assignment : assignments) {
      for (const TermWork& work : assignment.works) {
        for (const auto& [id, name] : work.people) {
          if (id.empty() == withId) continue;
          const bool isNewName = names.insert(sortedName(name)).second;
          if (withId ? ids.insert(lowerCase(id)).second : isNewName)
            csv += csvLine({withId ? id : name, name});
        }
      }
    }
  }
  return {csv, "the results"};
}

Gradebook joinTerm(const ClassList& roster, const std::vector<TermAssignment>& assignments,
                   const TermRules& rules) {
  Gradebook book{.csv = "id,name,term", .students = roster.people().size()};
  std::vector<TermMark> marks(book.students, {std::vector<TermEntry>(assignments.size())});
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    shareOut(i, assignments[i], roster, marks, book.unmatched);
    book.csv += fmt::format(",{0},{0} report,{0} days late,{0} days forgiven,{0} dropped",
                            assignments[i].name);
  }
  book.csv += ",notes\n";
  const std::optional<std::size_t> column = roster.columnFor(rules.column);
  const double maximum = column ? roster.maximumOf(*column).value_or(100) : 100;
  std::map<std::size_t, double> grades;
  for (std::size_t row = 0; row < marks.size(); ++row) {
    workOutTermMark(marks[row], assignments, rules);
    book.csv += termLine(roster.people()[row], marks[row]);
    if (const std::optional<double> percent = marks[row].percent)
      grades[row] = *percent * maximum / 100;
  }
  book.held = book.students - grades.size();
  if (roster.platform() != Platform::None)
    book.upload = roster.upload(column ? roster.heading(*column) : rules.column, grades);
  return book;
}

}  // namespace tumble
