// Puts a rubric's points into a handout.
#pragma once

#include <string>

#include "grader/engine/assignment/rubric.hpp"

namespace tumble {

/// Under each heading that ends in a task's id go its file, its points and its checks. A number
/// that is tagged, as in `60<!--base-->`, becomes the rubric's: the tag is a part, a task, a check,
/// "cap" or one of the limits on time. Throws InputError if a task has no heading.
std::string handoutWithPoints(const std::string& markdown, const Assignment& assignment,
                              const Rubric& rubric);

}  // namespace tumble
