// The kit that students get. docs/installing.md says what is in it.
#pragma once

#include "grader/classroom/course/course.hpp"
#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// Every file of the kit. Throws InputError if a stub is filled in, or if the rubric shows students
/// a check that their kit lacks.
FileTree assembleKit(const Assignment& assignment, const Rubric& rubric, const Course& course = {});

/// Only the kit's docs/, with the handout's page. Throws std::runtime_error if that cannot be made.
FileTree assembleDocs(const Assignment& assignment, const Rubric& rubric,
                      const Course& course = {});

}  // namespace tumble
