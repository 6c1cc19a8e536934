// Joins the results of a term's assignments into one mark for each student.
#pragma once

#include "grader/classroom/grading/roster.hpp"
#include "grader/classroom/platforms/class_list.hpp"

namespace tumble {

/// The table [gradebook] of course.toml.
struct TermRules {
  std::map<std::string, double> weights{};  ///< by assignment; all are equal if there are none
  std::size_t dropLowest = 0;
  double lateDays = 0;  ///< that each student may use for nothing
  std::string column = "Term";

  /// Throws InputError, also if the rules do not fit these assignments.
  static TermRules read(const fs::path& course, const std::vector<std::string>& assignments);
};

/// One submission, as its result was last published.
struct TermWork {
  Student student;
  std::vector<Student> people{};  ///< whose it is, by any id that outlasts the assignment
  std::optional<double> score{};  ///< none unless it is final
  std::optional<double> report{};
  double daysLate = 0;
  double latePenalty = 0;  ///< the points that `score` has lost for those
};

struct TermAssignment {
  std::string name;
  double maxScore = 0;
  LatePolicy late{};
  std::vector<TermWork> works{};

  /// Throws InputError.
  static TermAssignment read(const fs::path& marks, const fs::path& course,
                             std::vector<std::string>& warnings);
};

/// What one student got for one assignment.
struct TermEntry {
  const TermWork* work = nullptr;  ///< null if they handed nothing in
  std::optional<double> score{};   ///< with the late days that were forgiven
  double daysForgiven = 0;
  bool dropped = false;
};

struct TermMark {
  std::vector<TermEntry> entries{};  ///< in the order of the assignments
  std::optional<double> percent{};   ///< none while any entry has no score
  std::vector<std::string> notes{};
};

/// Late days are spent in the order of the assignments. `mark` has its works, or its empty scores.
void workOutTermMark(TermMark& mark, const std::vector<TermAssignment>& assignments,
                     const TermRules& rules);

}  // namespace tumble
