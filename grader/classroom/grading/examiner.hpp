// Brings one submission's record up to date, doing only what is missing or has changed.
#pragma once

#include "grader/classroom/grading/fingerprint.hpp"
#include "grader/classroom/grading/results_folder.hpp"
#include "grader/classroom/grading/shots.hpp"
#include "grader/classroom/submissions/contents.hpp"

namespace tumble {

/// Threads may share one, each with a submission of its own.
class Examiner {
 public:
  Examiner(const Marker& marker, const Course& course, const ResultsFolder& folder, bool videos,
           Progress& progress);

  /// Marks the reference afresh. Throws std::runtime_error unless it passes every check.
  Record testReference(int jobs) const;

  /// The reference's record, with its videos if `withVideos`. Throws as `testReference` does.
  Record examineReference(bool withVideos, int jobs) const;

  /// The stored record, if nothing is left to do.
  std::optional<Record> finished(const Submission& submission) const;

  /// A fault of this machine gives a record that says so, and that the next run does again.
  Record examine(const Submission& submission, int jobs) const;

 private:
  std::string inputKeyOf(const Submission& submission) const;
  std::string markKeyOf(const Solution& solution) const;
  bool hasFilesOf(const Record& record) const;
  Result unmarked(SubmissionStatus status, const std::string& problem) const;
  Result mark(const Solution& solution, int jobs) const;
  Record examineContents(const Submission& submission, const std::string& inputKey,
                         const Contents& contents, int jobs) const;
  void updateVideos(Record& record, const Contents& contents, std::vector<Clip> earlier,
                    bool withVideos, int jobs) const;
  std::optional<Clip> copyOfReference(const Shot& shot, const fs::path& folder) const;

  const Marker& marker_;
  const Course& course_;
  const ResultsFolder& folder_;
  bool videos_;
  Progress& progress_;
  Fingerprint fingerprint_;
};

}  // namespace tumble
