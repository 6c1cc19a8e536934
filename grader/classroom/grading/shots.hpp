// The videos of one submission: which are due, and the making of those that are missing.
#pragma once

#include "grader/classroom/grading/class_run.hpp"
#include "grader/classroom/submissions/contents.hpp"

namespace tumble {

bool clipIsIn(const Clip& clip, const fs::path& folder);

/// Keeps the videos of the stored record that are still due, and makes the others. `record` is
/// saved before the first video and after each, so a kill costs one video at most.
void updateVideos(const ClassRun& grading, Record& record, const Contents& contents, int jobs);

}  // namespace tumble
