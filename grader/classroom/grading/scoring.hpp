// From what the checks found to a student's mark: the rubric's points, the late penalty and the
// markers' decisions. It runs no code, so it is done anew at every grading.
#pragma once

#include "grader/classroom/marking/ruling.hpp"
#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

/// What the checks of a scored result come to with the verdicts that a mend turns.
double pointsWithMend(const Result& result, double cap, const Decision& mend);

Result scored(Result result, const Submission& submission, const Rubric& rubric,
              const Course& course, const Markbook& book = {});

}  // namespace tumble
