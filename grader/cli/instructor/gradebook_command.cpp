#include <algorithm>

#include "grader/classroom/term/gradebook.hpp"
#include "grader/cli/arguments.hpp"

namespace tumble {
namespace {

std::vector<TermAssignment> readTerm(const Arguments& given, std::vector<std::string>& names,
                                     std::vector<std::string>& warnings) {
  std::vector<TermAssignment> assignments;
  for (const std::string& marks : given.inputs) {
    const std::string name =
        assignments.emplace_back(TermAssignment::read(marks, given.course, warnings)).name;
    if (std::ranges::count(names, name) > 0)
      throw InputError("{}: an earlier folder holds {} too", marks, name);
    names.push_back(name);
  }
  const auto deadlineOf = [](const TermAssignment& one) { return one.late.deadline; };
  if (std::ranges::all_of(assignments,
                          [&](const auto& one) { return deadlineOf(one).has_value(); })) {
    std::ranges::stable_sort(assignments, {}, deadlineOf);
  }
  return assignments;
}

ExitCode runGradebook(const Arguments& given) {
  const fs::path out = given.out;
  const fs::path rosterFile = fs::path(given.course) / "roster.csv";
  requireWritable(out);
  if (fs::weakly_canonical(out) == fs::weakly_canonical(rosterFile))
    throw InputError(given.out + ": this is the roster; choose another --out");
  std::vector<std::string> names, warnings;
  const std::vector<TermAssignment> assignments = readTerm(given, names, warnings);
  const TermRules rules = TermRules::read(given.course, names);
  for (const auto& weight : rules.weights) {
    if (std::ranges::count(names, weight.first) == 0)
      warnings.push_back(weight.first + " has a weight, but is not among these results.");
  }
  if (!exists(rosterFile)) {
    warnings.push_back(fmt::format(
        "There is no {}, so the class is everyone who handed anything in.", rosterFile.string()));
  }
  const ClassList roster =
      exists(rosterFile) ? ClassList(readSheet(rosterFile), rosterFile) : everyoneIn(assignments);
  const Gradebook book = joinTerm(roster, assignments, rules);

  writeFile(out, book.csv);
  Progress progress;
  for (const std::string& warning : warnings) progress.say(warning);
  for (const std::string& line : book.unmatched) fmt::print("UNMATCHED {}\n", printable(line));
  if (!book.unmatched.empty()) {
    fmt::print(
        "Put each of those ids in the roster's column `also`, in its student's row. One who has "
        "left needs a row too.\n");
  }
  fmt::print("Wrote {}. Students: {}; with no term mark yet: {}.\n", given.out, book.students,
             book.held);
  if (!book.upload.empty()) {
    const fs::path upload = out.parent_path() / (out.stem().string() + "-upload.csv");
    writeFile(upload, book.upload);
    fmt::print("Wrote {}, for {}.\n", upload.string(), platformName(roster.platform()));
  }
  return Success;
}

const bool gradebookRegistered = registerSubcommand(
    {"gradebook",
     "Join the results of several assignments into term marks",
     {"tumble gradebook marks-1 marks-2 marks-3 --course course --out term.csv"},
     {{"MARKS", &Arguments::inputs,
       "The folders that `tumble grade` filled, in the order in which they were due", "", true},
      {"--course", &Arguments::course, "The course, with its weights and its roster.csv", "DIR",
       true},
      {"--out", &Arguments::out, "The file to write", "CSV", true}},
     runGradebook});

}  // namespace
}  // namespace tumble
