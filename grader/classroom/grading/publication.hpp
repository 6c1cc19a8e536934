// Writes what people and platforms read: each student's pages, and the class's files. It runs no
// code.
#pragma once

#include "grader/classroom/grading/roster.hpp"
#include "grader/classroom/marking/markbook.hpp"
#include "grader/classroom/platforms/grade_sheet.hpp"

namespace tumble {

struct Publication {
  const Assignment& assignment;
  const Rubric& rubric;
  const Course& course;
  const Markbook& book;
  const ResultsFolder& folder;
  Progress& progress;
  GradeSheet* sheet = nullptr;  ///< to fill in, if there is one
  bool hasHandout = false;      ///< in the reference's folder
};

struct ClassCounts {
  std::size_t marked = 0;
  std::size_t flagged = 0;
  std::size_t faults = 0;  ///< of the grader, in a submission's mark or in a video
  std::size_t held = 0;    ///< with no score, or a provisional one
  std::vector<std::string> files{};
};

/// Scores what the checks found, writes the student's own files, and gives the final result.
/// `model` are the reference's videos.
Result publishStudent(const Publication& publication, const Result& found,
                      const Submission& submission, const std::vector<Clip>& model);

/// The small videos for the page that goes to the platform. They take time, so this can make them
/// early.
std::map<std::string, fs::path> videosToSend(const Publication& publication, const Result& result);

/// Does so for the reference and for everyone, and writes the class's files.
ClassCounts publishClass(const Publication& publication, const Roster& roster,
                         const Result& foundForReference);

}  // namespace tumble
