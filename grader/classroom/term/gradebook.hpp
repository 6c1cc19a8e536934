// The term's marks for a roster, as files.
#pragma once

#include "grader/classroom/term/term_marks.hpp"

namespace tumble {

struct Gradebook {
  std::string csv{};
  std::string upload{};  ///< for the roster's platform; empty if it is nobody's export
  std::vector<std::string> unmatched{};  ///< a line for each piece of work that is nobody's
  std::size_t students = 0, held = 0;
};

/// A list of everyone who handed anything in, for a course with no roster.
ClassList everyoneIn(const std::vector<TermAssignment>& assignments);

Gradebook joinTerm(const ClassList& roster, const std::vector<TermAssignment>& assignments,
                   const TermRules& rules);

}  // namespace tumble
