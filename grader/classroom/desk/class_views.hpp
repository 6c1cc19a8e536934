// The desk's screens that are about the whole class.
#pragma once

#include "grader/classroom/desk/visit.hpp"

namespace tumble {

/// What every screen shows: the marker, the assignment and any warnings.
Reply deskView(const DeskVisit& visit);

Reply studentsView(const DeskVisit& visit);

/// The groups of students whose code fails in the same way, and what each was given.
Reply mistakesView(const DeskVisit& visit);

/// The split of the work, the progress, and each marker's mean.
Reply teamView(const DeskVisit& visit);

/// Requests for regrades, the scores that have moved, and what a release would leave out.
Reply releaseView(const DeskVisit& visit);

/// The latest decisions, or those from before the one with that number.
Reply historyView(const DeskVisit& visit, std::uint64_t before);

}  // namespace tumble
