// Grades many submissions into one results folder.
#pragma once

#include <map>
#include <mutex>

#include "grader/classroom/grading/examiner.hpp"

namespace tumble {

struct RunOptions {
  int jobs = 1;
  bool videos = true;
  bool isShard = false;  ///< other runs share the folder, and a later one gathers the class
};

class ClassRun {
 public:
  /// Throws InputError if an override does not fit the rubric.
  ClassRun(const Marker& marker, const Course& course, const ResultsFolder& folder,
           const RunOptions& options, Progress& progress);

  /// Tests the reference, then does what is missing or has changed. Throws std::runtime_error if
  /// the reference fails.
  void grade(const std::vector<Submission>& submissions);

  /// After `grade`: writes the student's own files from the record, and gives the final result.
  Result publish(const Submission& submission) const;
  Result publishReference() const;

  /// How many submissions met a fault of the grader, in their mark or in a video.
  std::size_t faults() const { return faults_.size(); }

 private:
  void gradeOne(const Submission& submission, int jobs, std::size_t total);
  Result writeOwnFiles(Result result) const;

  const Marker& marker_;
  const Course& course_;
  const ResultsFolder& folder_;
  RunOptions options_;
  Progress& progress_;
  Examiner examiner_;
  Record reference_;

  std::mutex mutex_;
  std::size_t done_ = 0;
  std::map<std::string, Result> faults_;  ///< a full disk may have kept these from their records
};

}  // namespace tumble
