// Brings one submission's record up to date, doing only what is missing or has changed.
#pragma once

#include "grader/classroom/grading/class_run.hpp"

namespace tumble {

/// Builds a solution and runs its checks, with the course's seed.
Result markForCourse(const Solution& solution, const Marker& marker, const Course& course, int jobs,
                     Progress& progress);

/// Does that for the reference, unless this is a shard. If `anyDue`, it is marked afresh as a test
/// of the machine. Throws std::runtime_error unless it passes every check.
Result examineReference(const ClassRun& grading, bool anyDue);

/// Whether the stored record leaves nothing to do.
bool isExamined(const ClassRun& grading, const Submission& submission);

/// A fault of this machine gives a result that says so, and that the next run does again.
Result examine(const ClassRun& grading, const Submission& submission, int jobs);

}  // namespace tumble
