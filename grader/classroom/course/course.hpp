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
  double freeLateDays = 0;  ///< in the whole term
  double reportPoints = 0;  ///< what the PDF report is worth, on top of the rubric's cap
  std::string column{};     ///< the assignment's heading in the platform's gradebook
  std::uint64_t feedbackBytes = UINT64_MAX;     ///< of one zip of reports
  std::string handoutUrl{};                     ///< where students find the handout's page
  std::map<std::string, Override> overrides{};  ///< by student id
  std::filesystem::path markingFolder{};        ///< of the desk's decisions
  std::size_t revision = 1;                     ///< of the kit

  /// Each version of a solution then meets inputs of its own, which cannot be learnt from an
  /// earlier.
  bool seedFollowsCode = false;
  std::uint64_t seedFor(const Solution& solution) const;

  std::string columnFor(const Assignment& assignment) const {
    return column.empty() ? assignment.title : column;
  }

  /// With no folder, the built-in defaults. Throws InputError.
  static Course open(const std::filesystem::path& folder, const std::string& assignment);
};

/// That of a settings.toml, or no penalty if there is no such file. Throws InputError.
LatePolicy latePolicyIn(const std::filesystem::path& settings);

/// Writes the files that the folder lacks, and returns them. It never changes one that is there.
std::vector<std::filesystem::path> initCourse(const std::filesystem::path& folder,
                                              const Assignment& assignment);

/// Throws InputError if it names an unknown check or gives more points than there are.
void requireWithinRubric(const Override& decision, const Rubric& rubric, double reportPoints);

}  // namespace tumble
