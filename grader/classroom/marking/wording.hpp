// Decisions as people read them.
#pragma once

#include "grader/classroom/marking/markbook.hpp"

namespace tumble {

/// Such as "Gave base.inertia.box 2 points". It names no student.
std::string decisionInWords(const Decision& decision, const Markbook& book);

/// Of a comment: "shape.cpp, line 12", "bowling.mp4 at 2.4 s", or nothing.
std::string placeOf(const Decision& comment);

/// " (−2)", or nothing for zero.
std::string inBrackets(double points);

}  // namespace tumble
