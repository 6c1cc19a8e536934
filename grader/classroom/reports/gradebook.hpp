// grades.csv: a line for each student.
#pragma once

#include <string>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

std::string gradebookHeader(const Assignment& assignment);

/// A result with no score has empty cells, never zeros.
std::string gradebookLine(const Result& result, const Assignment& assignment);

}  // namespace tumble
