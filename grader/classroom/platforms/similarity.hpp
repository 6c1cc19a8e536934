// The class's code, laid out for the plagiarism detectors JPlag and Dolos.
#pragma once

#include "grader/classroom/submissions/contents.hpp"

namespace tumble {

/// The assignment's stubs become the template, whose code the detectors do not count as shared.
void exportForSimilarity(const Intake& intake, const Assignment& assignment,
                         const SubmissionLimits& limits, const std::filesystem::path& folder);

}  // namespace tumble
