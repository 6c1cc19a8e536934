// An assignment's handout, as one course sets it.
#pragma once

#include "grader/classroom/course/course.hpp"

namespace tumble {

/// Fills in the points, drops what the course leaves out, and adds the course's own rules and text.
/// docs/installing.md gives the marks that the Markdown may hold. Throws InputError if a task has
/// no heading.
std::string courseHandout(const std::string& markdown, const Assignment& assignment,
                          const Rubric& rubric, const Course& course);

}  // namespace tumble
