// Writes the reports and the uploads from the desk, as `tumble grade` would.
#pragma once

#include "grader/classroom/desk/graded_class.hpp"
#include "grader/classroom/grading/publication.hpp"

namespace tumble {

/// Throws InputError if a run of `tumble grade` is using the folder, or has to come first.
ClassCounts release(const GradedClass& graded, const Markbook& book);

}  // namespace tumble
