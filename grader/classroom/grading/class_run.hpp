// Grades many submissions into one results folder.
#pragma once

#include "grader/classroom/grading/publication.hpp"

namespace tumble {

/// Threads may share one, each with a submission of its own.
struct ClassRun {
  const Marker& marker;
  const Course& course;
  const ResultsFolder& folder;
  Progress& progress;
  GradeSheet* sheet = nullptr;  ///< to fill in, if there is one
  int jobs = 1;
  bool videos = true;
  bool isShard = false;  ///< other runs share the folder, and a later one gathers the class
  FileTree docs{};       ///< the kit's docs/, for reports to link to; empty if they cannot be made
  std::optional<SheetExport>
      exported{};  ///< what `sheet` was read from, for the desk to read again
  Fingerprint fingerprint{marker, course};
  Markbook book{course.markingFolder};
};

/// Tests the reference, does what is missing or has changed, and writes each student's files and,
/// unless it is a shard, the class's. Throws InputError if an override does not fit the rubric, and
/// std::runtime_error if the reference fails.
ClassCounts gradeClass(const ClassRun& grading, const std::vector<Submission>& submissions,
                       const std::vector<std::string>& warnings);

}  // namespace tumble
