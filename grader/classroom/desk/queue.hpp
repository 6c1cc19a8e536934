// What waits for a person, in the order in which it matters.
#pragma once

#include "grader/classroom/desk/visit.hpp"

namespace tumble {

/// One student's open questions. `mark` is their result as it is now scored.
std::vector<Reply> questionsOn(const Candidate& one, const Result& mark, const DeskVisit& visit);

/// Those of the class: missing marks, provisional ones, flags that may move a mark, and the rest.
Reply queueView(const DeskVisit& visit);

}  // namespace tumble
