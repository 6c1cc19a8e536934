// An instructor's course folder. docs/course.md describes its files.
#pragma once

#include <filesystem>
#include <map>

#include "grader/classroom/course/late_policy.hpp"
#include "grader/engine/marks/marker.hpp"

namespace tumble {

/// How much one student may hand in. A submission past a limit is unreadable, never a zero.
struct SubmissionLimits {
  std::uint64_t uploadMegabytes = 4096;    ///< one file as it was handed in
  std::uint64_t expandedMegabytes = 8192;  ///< everything, once unpacked
  std::uint64_t entries = 200'000;
  std::uint64_t nesting = 4;  ///< archives within archives
  std::uint64_t sourceMegabytes = 128;
};

/// What an instructor has decided about one student. It is applied anew at every grading.
struct Override {
  std::optional<double> score{};  ///< the final score, whatever else applies
  std::optional<double> report{};
  std::optional<double> daysLate{};
  std::optional<std::size_t> reading{};    ///< of a hand-in with several; 1 is the one marked
  std::map<std::string, double> checks{};  ///< points by check id
  std::vector<Adjustment> adjustments{};
  std::string comment{};
  std::string place{};  ///< the file and the student, for messages
};

struct Course {
  std::filesystem::path rubricFile{};  ///< empty for the assignment's own
  std::uint64_t seed = defaultSeed;
  bool seedIsSecret = false;

  SubmissionLimits limits{};
  LatePolicy late{};
  double reportPoints = 0;  ///< what the PDF report is worth, on top of the rubric's cap
  std::string canvasColumn{};
  std::string handoutUrl{};                     ///< where students find the handout's page
  std::map<std::string, Override> overrides{};  ///< by student id
  std::filesystem::path markingFolder{};        ///< of the desk's decisions

  /// With no folder, the built-in defaults. Throws InputError.
  static Course open(const std::filesystem::path& folder, const std::string& assignment);
};

/// Writes the files that the folder lacks, and returns them. It never changes one that is there.
std::vector<std::filesystem::path> initCourse(const std::filesystem::path& folder,
                                              const Assignment& assignment);

/// Throws InputError if it names an unknown check or gives more points than there are.
void requireWithinRubric(const Override& decision, const Rubric& rubric, double reportPoints);

}  // namespace tumble
