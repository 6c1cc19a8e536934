// An instructor's course folder. docs/course.md describes its files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "grader/classroom/course/late_policy.hpp"
#include "grader/classroom/course/overrides.hpp"
#include "grader/classroom/course/submission_limits.hpp"
#include "grader/engine/marks/marker.hpp"

namespace tumble {

struct Course {
  std::filesystem::path rubricFile;  ///< empty for the assignment's own
  std::uint64_t seed = defaultSeed;
  bool seedIsSecret = false;

  SubmissionLimits limits{};
  LatePolicy late{};
  double reportPoints = 0;  ///< what the PDF report is worth, on top of the rubric's cap
  std::string canvasColumn{};
  std::map<std::string, Override> overrides{};  ///< by student id

  /// With no folder, the built-in defaults. Throws InputError.
  static Course open(const std::filesystem::path& folder, const std::string& assignment);
};

/// Writes the files that the folder lacks, and returns them. It never changes one that is there.
std::vector<std::filesystem::path> initCourse(const std::filesystem::path& folder,
                                              const Assignment& assignment);

}  // namespace tumble
