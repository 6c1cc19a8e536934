// One student's screen.
#pragma once

#include "grader/classroom/desk/visit.hpp"

namespace tumble {

/// What they handed in, which no decision changes: PDFs, videos and source.
Reply handInView(const Candidate& one, const DeskVisit& visit);

/// Their mark, their checks, and all that has been decided about them.
Reply markView(const Candidate& one, const DeskVisit& visit);

/// Each check's verdict, with the evidence of those that did not pass.
Reply checksView(const Result& mark);

}  // namespace tumble
