// Packs Tumble's source, a course and a few scripts as the autograder of a platform.
#pragma once

#include "grader/engine/assignment/assignment.hpp"

namespace tumble {

/// For "gradescope", `out` is a zip; for "prairielearn" and "autolab" it is a folder. `course` may
/// be empty. Throws InputError for any other platform.
void writeBundle(const std::string& platform, const Assignment& assignment,
                 const std::filesystem::path& course, const std::filesystem::path& out);

}  // namespace tumble
